// Montre la progression dans le sommaire, sur l'accueil et dans les bilans.
function etatDUnExercice(cle) {
  const { etat, solution } = memoire.lire(cle);
  if (etat === "juste") return solution ? "✓ résolu, avec la solution" : "✓ résolu";
  return etat ? "✗ à revoir" : "à faire";
}

function ligneDUneErreur(id) {
  const { titre, chapitre } = COURS.erreurs[id];
  const ligne = element("li", {}, fragment(titre), ` (${memoire.lire(`erreur/${id}`).fois}\u00a0fois)`);
  if (chapitre) ligne.append("\u00a0: ", element("a", { href: chapitre.adresse }, chapitre.titre));
  return ligne;
}

function montrerLaProgression() {
  for (const jauge of document.querySelectorAll("[data-jauge]")) {
    const cles = COURS.exercices[jauge.dataset.jauge];
    const resolus = cles.filter((cle) => memoire.lire(cle).etat === "juste").length;
    jauge.textContent = resolus === cles.length ? `✓\u00a0${resolus}/${resolus}` : `${resolus}/${cles.length}`;
    jauge.ariaLabel = `${accorder(resolus, "Aucun exercice résolu", "exercice résolu", "exercices résolus")} sur ${cles.length}`;
    jauge.style.setProperty("--part", `${(100 * resolus) / cles.length}%`);
  }
  for (const place of document.querySelectorAll("[data-etat-de]")) {
    place.textContent = etatDUnExercice(place.dataset.etatDe);
    place.dataset.etat = memoire.lire(place.dataset.etatDe).etat ?? "";
  }
  for (const bloc of document.querySelectorAll(".erreurs")) {
    bloc.querySelector("ul").replaceChildren(...erreursARevoir().map(ligneDUneErreur));
    bloc.hidden = !erreursARevoir().length;
  }
  const { page, ancre, titre } = memoire.lire("lecture");
  for (const lien of document.querySelectorAll(".reprendre")) {
    lien.hidden = !(page in COURS.exercices);
    lien.href = `${page}#${ancre}`;
    lien.querySelector("span").textContent = titre;
  }
}

addEventListener("progression", montrerLaProgression);

document.querySelector("#effacer")?.addEventListener("click", () => {
  if (!confirm("Effacer vos réponses, vos erreurs et votre progression\u00a0?")) return;
  memoire.effacer();
  document.querySelectorAll(".avis, .place").forEach((bloc) => bloc.replaceChildren());
  document.querySelector("#efface").textContent = "Tout est effacé.";
});
