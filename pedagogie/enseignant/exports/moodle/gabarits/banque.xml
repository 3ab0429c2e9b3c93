<?xml version="1.0" encoding="UTF-8"?>
{# `forceescape` fait d'un fragment de HTML le texte d'un élément XML. #}
{% macro html(balise, contenu) %}<{{ balise }} format="html"><text>{{ contenu | forceescape }}</text></{{ balise }}>{% endmacro %}
{% macro categorie(nom) %}
<question type="category"><category><text>{{ couverture.titre | replace("/", "∕") }}{% if nom %}/{{ nom | replace("/", "∕") }}{% endif %}</text></category></question>
{% endmacro %}
<quiz>
{% if couverture.auteur or couverture.logo %}
{{ categorie("") }}
<question type="description">
<name><text>En-tête</text></name>
{% set entete %}{% if logo %}<p><img src="@@PLUGINFILE@@/{{ logo.nom }}" alt="" style="max-height:5em"></p>{% endif %}<h4>{{ couverture.titre }}</h4><p>{{ couverture.auteur }}</p>{% endset %}
<questiontext format="html"><text>{{ entete | forceescape }}</text>{% if logo %}<file name="{{ logo.nom }}" path="/" encoding="base64">{{ logo.base64 }}</file>{% endif %}</questiontext>
</question>
{% endif %}
{% for c in categories %}
{{ categorie(c.nom) }}
{% for q in c.tirages %}
<question type="{{ q.sorte }}">
<name><text>{{ c.nom }}, tirage {{ "%03d" % loop.index }}</text></name>
{{ html("questiontext", q.enonce) }}
{{ html("generalfeedback", q.corrige) }}
<defaultgrade>{{ c.points }}</defaultgrade>
<penalty>0.3333333</penalty>
{% if q.sorte == "essay" %}
<responseformat>plain</responseformat>
<responsefieldlines>10</responsefieldlines>
{{ html("graderinfo", q.corrige) }}
{% elif q.sorte == "multichoice" %}
<single>true</single>
<shuffleanswers>false</shuffleanswers>
<answernumbering>abc</answernumbering>
{% elif q.sorte == "shortanswer" %}
<usecase>0</usecase>
{% elif q.sorte == "numerical" %}
<unitgradingtype>0</unitgradingtype>
<showunits>3</showunits>
{% endif %}
{% for r in (q.champ.reponses if q.champ else ()) %}
<answer fraction="{{ 100 if r.juste else 0 }}" format="{{ "html" if q.sorte == "multichoice" else "plain_text" }}"><text>{{ r.valeur | forceescape }}</text>{{ html("feedback", r.commentaire) }}{% if q.sorte == "numerical" %}<tolerance>{{ r.tolerance }}</tolerance>{% endif %}</answer>
{% endfor %}
</question>
{% endfor %}
{% endfor %}
</quiz>
