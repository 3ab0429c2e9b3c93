// La coque d'un widget : à chaque geste, elle cherche la vue suivante dans une table.
// Aucun calcul ne se fait ici. Une vue est { numero, html, suites }, et `suites` donne le numéro
// de la vue où mène chaque action. noyau.js remplit la table au fil des gestes, vivant.js d'avance.

// Retouche le DOM au lieu de le remplacer : le focus et un glissement en cours survivent.
function retoucher(parent, modele) {
  const anciens = [...parent.childNodes];
  const nouveaux = [...modele.childNodes];
  nouveaux.forEach((nouveau, rang) => {
    const ancien = anciens[rang];
    if (!ancien) parent.append(nouveau.cloneNode(true));
    else if (ancien.isEqualNode(nouveau)) return;
    else if (ancien.nodeName !== nouveau.nodeName) ancien.replaceWith(nouveau.cloneNode(true));
    else if (!ancien.attributes) ancien.data = nouveau.data;
    else {
      for (const nom of ancien.getAttributeNames())
        if (!nouveau.hasAttribute(nom)) ancien.removeAttribute(nom);
      for (const { name, value } of nouveau.attributes)
        if (ancien.getAttribute(name) !== value) ancien.setAttribute(name, value);
      retoucher(ancien, nouveau);
    }
  });
  anciens.slice(nouveaux.length).forEach((ancien) => ancien.remove());
}

// JupyterLab avale Entrée dans une zone de texte. La nouvelle ligne garde le retrait de la précédente.
function allerALaLigne(touche) {
  const zone = touche.target;
  const ligne = zone.value.slice(0, zone.selectionStart).split("\n").at(-1);
  const retrait = ligne.match(/^ */)[0] + (ligne.trimEnd().endsWith(":") ? "    " : "");
  touche.preventDefault();
  zone.setRangeText(`\n${retrait}`, zone.selectionStart, zone.selectionEnd, "end");
}

class Coque {
  attente = []; // les gestes que la vue confirmée ne compte pas encore
  gestes = 0; // combien il y en a eu
  confirmes = 0; // combien la vue confirmée en compte
  montres = 0; // combien l'écran en compte
  releves = {}; // le rang d'un défi → son HTML, la dernière fois qu'il était relevé

  // `suivre` est appelée après chaque geste, et doit un jour le confirmer.
  constructor(el, table, suivre) {
    Object.assign(this, { table, suivre });
    const racine = (this.racine = el.appendChild(document.createElement("div")));
    racine.className = "pg tex2jax_ignore mathjax_ignore";
    racine.lang = "fr";
    racine.addEventListener("click", ({ target }) => {
      const bouton = target.closest("[data-action]:not([aria-disabled])");
      if (bouton) this.agir(bouton.dataset.action);
    });
    racine.addEventListener("input", ({ target }) => {
      if (target.type === "range") this.agir(`${target.name}:${target.value}`, target.name);
    });
    racine.addEventListener("submit", (envoi) => {
      envoi.preventDefault();
      this.agir(`valider:${JSON.stringify(this.champs().map((champ) => champ.value))}`);
    });
    racine.addEventListener("keydown", (touche) => {
      // Dans un diaporama, la barre d'espace doit presser le bouton, pas tourner la page.
      if (touche.key === " ") touche.stopPropagation();
      if (touche.key !== "Enter" || touche.ctrlKey || touche.metaKey) return;
      if (touche.target.matches("textarea")) return allerALaLigne(touche);
      if (!touche.target.matches("input[type=text]")) return;
      const suivant = this.champs()[this.champs().indexOf(touche.target) + 1];
      touche.preventDefault();
      if (suivant) suivant.focus();
      else touche.target.form.requestSubmit();
    });
  }

  // Le DOM d'une vue, lu une seule fois.
  static lire(vue) {
    vue.gabarit ??= Object.assign(document.createElement("template"), { innerHTML: vue.html });
    return vue.gabarit.content;
  }

  champs() {
    return [...this.racine.querySelectorAll("input[type=text], textarea")];
  }

  agir(action, curseur) {
    const dernier = this.attente.at(-1);
    // D'un glissement, seule compte la dernière position.
    if (curseur && dernier?.curseur === curseur && !dernier.parti) this.attente.pop();
    const geste = { action, curseur, rang: ++this.gestes };
    this.attente.push(geste);
    this.devancer();
    this.suivre(geste);
  }

  // Voici la vraie vue, une fois compté ce geste et tous ceux d'avant.
  confirmer(vue, geste) {
    this.confirmee = vue;
    this.confirmes = geste?.rang ?? this.confirmes;
    this.attente = this.attente.filter(({ rang }) => rang > this.confirmes);
    this.devancer();
  }

  // Rejoue dans la table les gestes en attente, aussi loin qu'elle le permet, sans jamais reculer.
  devancer() {
    let [vue, comptes] = [this.confirmee, this.confirmes];
    for (const [i, { action, curseur, rang }] of this.attente.entries()) {
      const suite = this.table.get(vue.suites[action]);
      if (suite) [vue, comptes] = [suite, rang];
      else if (!curseur || curseur !== this.attente[i + 1]?.curseur) break;
    }
    if (comptes < this.montres) return;
    this.montres = comptes;
    if (vue !== this.vue) this.montrer(vue);
    for (const [rang, defi] of this.defis(this.racine))
      if (defi.matches(".pg-releve")) this.releves[rang] = defi.innerHTML;
    if (comptes === this.gestes) this.caler();
  }

  // Met chaque curseur à la position que dit la vue.
  caler() {
    for (const curseur of this.racine.querySelectorAll("[type=range]"))
      curseur.value = curseur.defaultValue;
  }

  defis(parent) {
    return parent.querySelectorAll(".pg-defis > li").entries();
  }

  montrer(vue) {
    const formulaire = () => this.racine.querySelector("form");
    const [cle, active] = [formulaire()?.dataset.cle, this.racine.matches(":focus-within")];
    const modele = Coque.lire((this.vue = vue));
    for (const [rang, defi] of this.defis(modele))
      if (this.releves[rang] && !defi.matches(".pg-releve"))
        Object.assign(defi, { className: "pg-releve pg-acquis", innerHTML: this.releves[rang] });
    retoucher(this.racine, modele);
    // Ce qui est tapé dans un formulaire y reste, tant que sa clé ne change pas.
    if (formulaire()?.dataset.cle === cle) return;
    formulaire()?.reset();
    if (active) this.champs()[0]?.focus();
  }
}
