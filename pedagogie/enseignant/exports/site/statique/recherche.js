// La recherche : il faut tous les mots, ou le début de chacun, sans souci des accents.
const MOT = /([\p{L}\d_]+)/u;
const MOTS_VIDES = "a au aux c ce d de des du en est et l la le les qu que quoi un une".split(" ");

const simplifier = (texte) =>
  texte.toLowerCase().replaceAll("æ", "ae").replaceAll("œ", "oe").normalize("NFD").replace(/\p{M}/gu, "");

// Chaque mot perd la marque du pluriel et du féminin : « prédites » trouve « prédit ».
function motifs(demande) {
  const mots = simplifier(demande).split(MOT).filter((morceau) => MOT.test(morceau));
  const utiles = mots.filter((mot) => !MOTS_VIDES.includes(mot));
  const racines = utiles.map((mot) => mot.replace(/(?<=.{4})(es|s|e)$/, ""));
  return racines.map((racine) => new RegExp(`(?<![\\p{L}\\d])${racine}`, "u"));
}

function lireUnTexte(html, ancre, lecon) {
  const contenu = fragment(html);
  const gras = [...contenu.querySelectorAll("strong")].map(({ textContent }) => simplifier(textContent));
  return { html, ancre, lecon, gras, texte: simplifier(contenu.textContent) };
}

// Un titre compte plus qu'une définition en gras, qui compte plus qu'une simple mention.
function evaluer(section, cherches) {
  const presents = ({ texte }) => cherches.filter((motif) => motif.test(texte)).length;
  const textes = [section.titre, ...section.passages];
  if (!cherches.every((motif) => textes.some(({ texte }) => motif.test(texte)))) return [];
  const complets = section.passages.filter((passage) => presents(passage) === cherches.length);
  const dansLeTitre = presents(section.titre) / cherches.length;
  const definit = ({ lecon, gras }) => lecon && gras.some((texte) => presents({ texte }) === cherches.length);
  const mentions = Math.min(complets.length, 3) + (complets.some(definit) ? 5 : 0);
  const note = mentions + dansLeTitre * (5 + 100 / (section.titre.texte.length + 1));
  const [passage] = section.passages.toSorted(
    (a, b) => presents(b) - presents(a) || definit(b) - definit(a) || b.lecon - a.lecon,
  );
  return [{ section, note, passage, ancre: dansLeTitre === 1 ? section.ancre : passage.ancre }];
}

function surligner(html, cherches) {
  const extrait = fragment(html);
  for (const parent of [extrait, ...extrait.querySelectorAll(":not(math, math *)")])
    for (const noeud of [...parent.childNodes].filter((enfant) => enfant instanceof Text)) {
      const morceaux = noeud.data.split(MOT).map((mot) =>
        cherches.some((motif) => motif.test(simplifier(mot))) ? element("mark", {}, mot) : mot,
      );
      noeud.replaceWith(...morceaux);
    }
  return extrait;
}

function montrerLesResultats(sections, demande) {
  const cherches = motifs(demande);
  const trouves = cherches.length ? sections.flatMap((section) => evaluer(section, cherches)) : [];
  document.querySelector("#compte").textContent = cherches.length
    ? `${accorder(trouves.length, "Aucun résultat", "résultat", "résultats")} pour «\u00a0${demande}\u00a0».`
    : "Tapez un mot, en français ou en anglais, dans le champ de recherche.";
  const lignes = trouves.sort((a, b) => b.note - a.note).map(({ section, passage, ancre }) =>
    element(
      "li",
      {},
      element("a", { href: `${section.page}#${ancre}` }, fragment(section.titre.html)),
      element("small", {}, section.lieu),
      element("p", {}, surligner(passage?.html ?? "", cherches)),
    ),
  );
  document.querySelector(".resultats").replaceChildren(...lignes);
}

async function brancherLaRecherche() {
  const champ = document.querySelector("[name=q]");
  // L'adresse suit le champ : au retour d'un résultat, elle redonne le mot et ce qu'il trouve.
  champ.value = new URLSearchParams(location.search).get("q") ?? "";
  const sections = (await charger("recherche")).map((section) => ({
    ...section,
    titre: lireUnTexte(section.titre),
    passages: section.passages.map(([ancre, html, lecon]) => lireUnTexte(html, ancre, lecon)),
  }));
  function chercher() {
    montrerLesResultats(sections, champ.value);
    history.replaceState(null, "", `?${new URLSearchParams({ q: champ.value })}`);
  }
  champ.addEventListener("input", chercher);
  chercher();
}

if (document.querySelector(".resultats")) brancherLaRecherche();
