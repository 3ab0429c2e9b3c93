// Suit vivant.js. Donne à chaque diapositive la plus grande taille où elle tient.
const AMPHI = document.body.matches(".amphi");
const [PLUS_PETIT, PLUS_GRAND] = [12, AMPHI ? 52 : 34];

function deborde(corps) {
  const blocs = [corps, ...corps.querySelectorAll("pre, .pg-defile, .pg-volets, .math.block")];
  return (
    corps.offsetHeight > corps.parentNode.clientHeight ||
    blocs.some((bloc) => bloc.scrollWidth > bloc.clientWidth + 1)
  );
}

function reduire(corps, taille = parseInt(corps.style.getPropertyValue("--taille"))) {
  if (!taille) return; // la diapositive n'a pas encore été montrée
  corps.style.setProperty("--taille", `${taille}px`);
  return taille > PLUS_PETIT && deborde(corps) ? reduire(corps, taille - 1) : taille;
}

// Tout doit tenir, même quand un widget en dit le plus.
function ajuster(diapo) {
  const corps = diapo.querySelector(".corps");
  if (corps.style.length || !corps.offsetWidth) return;

  function essayer(deuxColonnes) {
    corps.classList.toggle("deux", deuxColonnes);
    reduire(corps, PLUS_GRAND);
    for (const model of modeles.filter(({ el }) => corps.contains(el)))
      for (const rang of [...model.longues, model.rang]) {
        model.aller(rang);
        reduire(corps);
      }
    return reduire(corps);
  }

  // Un tableau se lit mieux un peu plus petit que replié sur plusieurs lignes.
  corps.classList.toggle("sans-retour", !corps.querySelector(".pg-question, .pg-widget:not([data-widget=pari])"));
  if (reduire(corps, PLUS_GRAND) < (AMPHI ? 32 : 26)) corps.classList.remove("sans-retour");
  const seule = essayer(false);
  if (!AMPHI && seule < 28 && essayer(true) <= seule + 1) essayer(false);
  corps.classList.add("ajuste");
}

for (const { el } of modeles) el.addEventListener("change-vue", () => reduire(el.closest(".corps")));
// Les mesures ne valent qu'avec nos polices, et les dimensions des images.
await Promise.allSettled([
  ...[...document.fonts].map((police) => police.load()),
  ...[...document.images].map((image) => image.decode()),
]);
