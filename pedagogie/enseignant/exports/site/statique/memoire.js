// Depuis un disque, Firefox donne à chaque page son propre stockage : toutes passent par un même cadre.
function ouvrirLeCadre(recevoir) {
  const cadre = element("iframe", { src: "ressources/memoire.html", hidden: true });
  let repondu = false;
  addEventListener("message", ({ source, data }) => {
    if (source !== cadre.contentWindow) return;
    repondu = true;
    recevoir(data);
  });
  cadre.onload = () => setTimeout(() => repondu || recevoir(null), 1000); // le cadre est bloqué
  document.body.append(cadre);
  return (ordre) => cadre.contentWindow.postMessage(ordre, "*");
}

// La progression. Son format est décrit dans docs/formats.md.
const memoire = (() => {
  let valeurs = new Map();
  let continuer;
  const prete = new Promise((resoudre) => (continuer = resoudre));
  const annoncer = () => dispatchEvent(new Event("progression"));

  const ordonner = (SUR_DISQUE ? ouvrirLeCadre : ouvrirLeStockage)((gardees) => {
    if (gardees) valeurs = new Map(gardees);
    else document.querySelector("#sans-memoire").hidden = false;
    continuer();
    annoncer();
  });

  return {
    prete,
    lire: (cle) => JSON.parse(valeurs.get(cle) ?? "{}"),
    // Ne change que les champs donnés.
    noter(cle, champs) {
      const json = JSON.stringify({ ...this.lire(cle), ...champs });
      valeurs.set(cle, json);
      ordonner({ ordre: "ecrire", cle, json });
      annoncer();
    },
    effacer() {
      valeurs.clear();
      ordonner({ ordre: "effacer" });
      annoncer();
    },
  };
})();
