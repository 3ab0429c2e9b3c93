// Les clés du cours dans `localStorage`. `recevoir` obtient tout ce qui est gardé, ou `null` si le
// navigateur refuse de rien garder. La fonction rendue exécute un ordre d'écriture.
function ouvrirLeStockage(recevoir) {
  const PREFIXE = "pedagogie.1.";
  const cles = () => Object.keys(localStorage).filter((cle) => cle.startsWith(PREFIXE));

  function essayer(travail) {
    try {
      travail();
    } catch {
      recevoir(null);
    }
  }

  const relire = () => essayer(() => recevoir(cles().map((cle) => [cle.slice(PREFIXE.length), localStorage[cle]])));
  addEventListener("storage", relire); // un autre onglet a écrit
  addEventListener("pageshow", ({ persisted }) => persisted && relire()); // retour en arrière
  queueMicrotask(relire);

  return ({ ordre, cle, json }) =>
    essayer(() => {
      if (ordre === "ecrire") localStorage[PREFIXE + cle] = json;
      if (ordre === "effacer") cles().forEach((gardee) => localStorage.removeItem(gardee));
    });
}
