// Suit la liste SECTIONS. L'index se construit ici : une page ouverte du disque ne peut rien charger.
const simplifier = (texte) =>
  texte.toLowerCase().replace(/\p{L}/gu, (lettre) => lettre.normalize("NFD")[0]);
const mots = (texte) => simplifier(texte).match(/[\p{L}\d]+/gu) ?? [];
const racine = (mot) => String(lunr.fr.stemmer(new lunr.Token(mot)));

const index = lunr(function () {
  this.field("titre", { boost: 8 });
  this.field("texte");
  this.pipeline.reset();
  const racines = (texte) => mots(texte).flatMap((mot) => [mot, racine(mot)]);
  SECTIONS.forEach((s, id) => this.add({ id, titre: racines(s.titre), texte: racines(s.texte) }));
});

// Il faut tous les mots, ou le début de chacun.
function chercher(demande) {
  const termes = mots(demande).filter((mot) => lunr.fr.stopWordFilter(mot)).map(racine);
  if (!termes.length) return { termes, trouves: [] };
  const { presence, wildcard } = lunr.Query;
  const trouves = index.query((requete) => {
    requete.term(termes, { usePipeline: false, boost: 10 });
    requete.term(termes, { usePipeline: false, presence: presence.REQUIRED, wildcard: wildcard.TRAILING });
  });
  return { termes, trouves: trouves.map(({ ref }) => SECTIONS[ref]) };
}

function extrait(texte, termes) {
  const morceaux = texte.split(/([\p{L}\d]+)/u);
  const cherche = (mot) => termes.some((terme) => simplifier(mot).startsWith(terme));
  const debut = Math.max(0, morceaux.findIndex(cherche) - 16);
  const gardes = morceaux.slice(debut, debut + 70).map((mot) =>
    cherche(mot) ? Object.assign(document.createElement("mark"), { textContent: mot }) : mot,
  );
  return [debut ? "… " : "", ...gardes, debut + 70 < morceaux.length ? "…" : ""];
}

const champ = document.querySelector("[name=q]");

function afficher() {
  const { termes, trouves } = chercher(champ.value);
  const n = trouves.length;
  document.querySelector("#compte").textContent = !termes.length
    ? "Tapez un mot, en français ou en anglais, dans le champ de recherche."
    : `${n || "Aucun"} résultat${n > 1 ? "s" : ""} pour «\u00a0${champ.value}\u00a0».`;
  document.querySelector(".resultats").replaceChildren(
    ...trouves.map(({ titre, lieu, adresse, texte }) => {
      const ligne = document.querySelector("#resultat").content.cloneNode(true);
      Object.assign(ligne.querySelector("a"), { textContent: titre, href: adresse });
      ligne.querySelector("small").textContent = lieu === titre ? "" : lieu;
      ligne.querySelector("p").append(...extrait(texte, termes));
      return ligne;
    }),
  );
}

champ.value = new URLSearchParams(location.search).get("q") ?? "";
champ.addEventListener("input", afficher);
afficher();
