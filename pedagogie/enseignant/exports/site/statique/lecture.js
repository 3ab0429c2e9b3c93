// Le confort de lecture : formules, sommaire, reprise, paris et téléchargements.

// Une formule ne passe pas à la ligne : sur un téléphone, elle rapetisse plutôt que de défiler.
function ajusterLesLargeurs() {
  for (const bloc of document.querySelectorAll(".math.block")) {
    const { style } = bloc.firstElementChild;
    style.fontSize = "";
    if (bloc.scrollWidth > bloc.clientWidth)
      style.fontSize = `${(0.97 * bloc.clientWidth) / bloc.scrollWidth}em`;
  }
  for (const cadre of document.querySelectorAll(".pg-defile:has(> .dataframe)"))
    cadre.classList.toggle("deborde", cadre.scrollWidth > cadre.clientWidth);
}

for (const evenement of ["resize", "toggle"]) addEventListener(evenement, ajusterLesLargeurs, true);
ajusterLesLargeurs();

// Sur un téléphone, le sommaire recouvre la page : un lien ou un appui à côté le referme.
const menu = document.querySelector(".sommaire details");
addEventListener("click", ({ target }) => {
  if (target.closest("a") || !menu.contains(target)) menu.open = false;
});

// La section en cours de lecture, pour y reprendre depuis l'accueil.
const PAGE = document.querySelector("main").dataset.page;
if (PAGE)
  memoire.prete.then(() => {
    const titre = document.querySelector("h1").textContent;
    const lecteur = new IntersectionObserver(
      (titres) => {
        const vu = titres.findLast(({ isIntersecting }) => isIntersecting);
        if (vu) memoire.noter("lecture", { page: PAGE, ancre: vu.target.id, titre });
      },
      { rootMargin: "0px 0px -50%" },
    );
    document.querySelectorAll("h1, main :is(h2, h3)[id]").forEach((entete) => lecteur.observe(entete));
  });

// Un pari est un widget : il reprend le choix gardé dès que ses boutons répondent.
addEventListener("widgets-prets", async () => {
  await memoire.prete;
  for (const pari of document.querySelectorAll("[data-pari]")) {
    const { action } = memoire.lire(pari.dataset.pari);
    [...pari.querySelectorAll("[data-action]")].find(({ dataset }) => dataset.action === action)?.click();
    pari.addEventListener("click", ({ target }) => {
      const bouton = target.closest("[data-action]");
      if (bouton) memoire.noter(pari.dataset.pari, { action: bouton.dataset.action });
    });
  }
});

// Depuis un disque, un navigateur affiche le fichier d'un lien au lieu de le télécharger.
if (SUR_DISQUE)
  addEventListener("click", async (clic) => {
    const lien = clic.target.closest("a[href^='notebooks/']");
    if (!lien) return;
    clic.preventDefault();
    const download = decodeURIComponent(lien.pathname.split("/").at(-1));
    const contenu = new Blob([(await charger("telechargements"))[download]], { type: "application/octet-stream" });
    element("a", { href: URL.createObjectURL(contenu), download }).click();
  });
