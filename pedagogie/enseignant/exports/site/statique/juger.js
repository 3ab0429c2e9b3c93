// Lit un nombre, une fraction ou un pourcentage, et le cherche dans la table qu'a écrite Python.
// C'est le pendant de `exercices/table.py` : un test compare leurs verdicts.
const [BRUIT, BRUIT_SIMPLE] = [1e-9, 3e-7];
const INDEFINI = /^((non[ -]?|pas |in)d[ée]finie?\.?|ind[ée]termin[ée]e?|n['’]existe pas|nan|impossible)$/;
const DECIMAL = String.raw`[+-]? ?(?:\d+\.?\d*|\.\d+)`;
const NOMBRE = new RegExp(`^(${DECIMAL})(?: ?/ ?(${DECIMAL}))? ?(%|€|euros?)?$`);

function nombreTape(valeur, pourcent = false) {
  const [chiffres, exposant] = Number(valeur.toPrecision(12)).toExponential().split("e");
  const decimales = Math.max(0, (chiffres.split(".")[1] ?? "").length - Number(exposant ?? 0));
  return { valeur, decimales, pourcent };
}

function lireUnNombre(saisie) {
  const texte = saisie.toLowerCase().replace(/\s+/g, " ").trim();
  if (INDEFINI.test(texte)) return nombreTape(NaN);
  const morceaux = NOMBRE.exec(
    texte.replace(/(?<=\d) (?=\d{3}\b)/g, "").replaceAll(",", ".").replace(/[−–]/g, "-").replace(/÷| sur /, "/"),
  );
  if (!morceaux) return null;
  const [haut, bas] = [morceaux[1], morceaux[2] ?? "1"].map((terme) => Number(terme.replace(" ", "")));
  const valeur = bas ? haut / bas : NaN;
  return morceaux[3] === "%" ? nombreTape(valeur / 100, true) : nombreTape(valeur);
}

// La valeur exacte, au bruit des flottants près.
function vaut({ valeur, decimales }, cible) {
  const relatif = decimales >= 5 ? BRUIT_SIMPLE : BRUIT / 1000;
  const taille = Math.max(Math.abs(valeur), Math.abs(cible));
  return Math.abs(valeur - cible) <= Math.max(relatif * taille, BRUIT);
}

// La cible, arrondie ou tronquée à deux décimales ou davantage.
function arrondit(nombre, cible) {
  const pas = 10 ** -Math.max(nombre.decimales, 2);
  const manque = cible < 0 ? nombre.valeur - cible : cible - nombre.valeur;
  return vaut(nombre, cible) || (-pas / 2 - BRUIT <= manque && manque < pas - BRUIT);
}

function chercherUnNombre(table, nombre) {
  if (Number.isNaN(nombre.valeur)) return [table.indefini];
  const sansSigne = table.pourcents && !nombre.pourcent && nombre.valeur > 1;
  const lectures = sansSigne ? [nombre, nombreTape(nombre.valeur / 100, true)] : [nombre];
  const concorde = table.arrondis ? arrondit : vaut;
  if (lectures.some((lu) => table.justes.some((juste) => concorde(lu, juste)))) return [table.juste];
  const exactes = table.erreurs.filter(({ valeur }) => lectures.some((lu) => vaut(lu, valeur)));
  const arrondies = table.erreurs.filter(({ valeur }) => lectures.some((lu) => lu.decimales && arrondit(lu, valeur)));
  const { valeur } = lectures.at(-1);
  const plage = table.plages.find(({ bas, haut }) => bas <= valeur && valeur <= haut);
  return [exactes, arrondies, [plage]].find(({ length }) => length).map(({ commentaire }) => commentaire);
}

// Le verdict : tous les constats, puis la piste du premier.
function reunir(commentaires, debut = "") {
  const [{ etat, piste = "" }] = commentaires;
  const constats = [...new Set(commentaires.map(({ constat }) => constat))].join(" Autre cause possible. ");
  const erreurs = [...new Set(commentaires.flatMap(({ erreur }) => erreur?.id ?? []))];
  return { etat, erreurs, html: [debut, constats, piste].filter(Boolean).join(" ") };
}

const sansVerdict = (etat, constat) => reunir([{ etat, constat }]);

function jugerUnNombre(table, [saisie]) {
  const nombre = lireUnNombre(saisie);
  if (nombre) {
    const commentaires = chercherUnNombre(table, nombre);
    // Une saisie qui a pu être lue ne contient aucun balisage.
    return reunir(commentaires, commentaires[0].etat === "faux" ? `Vous avez répondu ${saisie.trim()}.` : "");
  }
  const conseil = "Cette page lit un nombre, une fraction ou un pourcentage, comme 0,375, 3/8 ou 37,5\u00a0%.";
  return sansVerdict("illisible", `${conseil} Si vous avez tapé un calcul, terminez-le.`);
}

function jugerUneMatrice(table, saisies) {
  const nombres = saisies.map(lireUnNombre);
  if (nombres.includes(null)) return sansVerdict("illisible", "Tapez un seul nombre dans chaque case.");
  const ecarts = (cible) => cible.flat().flatMap((valeur, rang) => (vaut(nombres[rang], valeur) ? [] : rang));
  const fausses = ecarts(table.valeur);
  if (!fausses.length) return reunir([table.juste]);
  const connues = table.erreurs.filter(({ valeur }) => !ecarts(valeur).length).map(({ commentaire }) => commentaire);
  const bilan = fausses.length > 1 ? "Les cases en pointillé sont fausses." : "La case en pointillé est fausse.";
  return { ...reunir(connues.length ? connues : [table.autre], bilan), fausses };
}

// `saisies` tient le texte de chaque champ, ou le rang de chaque option cochée.
function juger(table, saisies) {
  if (saisies.some((saisie) => !saisie.trim()))
    return sansVerdict("vide", saisies.length > 1 ? "Complétez d'abord le tableau." : "Répondez d'abord à la question.");
  if (table.sorte === "nombre") return jugerUnNombre(table, saisies);
  if (table.sorte === "matrice") return jugerUneMatrice(table, saisies);
  return reunir([table.commentaires[table.rangs[saisies.join()]]]);
}
