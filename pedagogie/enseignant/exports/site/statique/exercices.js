const rencontre = (id) => COURS.modeles[id].acces.some((lot) => lot.every((cle) => memoire.lire(cle).etat));
const erreursARevoir = () => Object.keys(COURS.erreurs).filter((id) => memoire.lire(`erreur/${id}`).a_revoir);

// Une erreur sur laquelle l'entraînement ne peut pas revenir se solde avec son exercice.
function solderLesErreursDe(cle) {
  const guettees = Object.keys(COURS.modeles).filter(rencontre).flatMap((id) => COURS.modeles[id].erreurs);
  for (const id of erreursARevoir())
    if (memoire.lire(`erreur/${id}`).exercice === cle && !guettees.includes(id))
      memoire.noter(`erreur/${id}`, { a_revoir: false });
}

// Le formulaire d'un exercice. Sa réponse est gardée sous `cle`, et jugée d'après `table`.
function brancherUnExercice(exercice, table, cle, apresLeVerdict = () => {}) {
  const formulaire = exercice.querySelector("form");
  const sortie = exercice.querySelector(".verdict");
  const champs = [...formulaire.querySelectorAll("input[type=text]")];
  const noms = [...new Set([...formulaire.querySelectorAll("input")].map(({ name }) => name))];
  const lire = () => noms.map((nom) => formulaire.elements[nom].value);

  function montrer(saisie) {
    const verdict = juger(table, saisie);
    sortie.innerHTML = COURS.verdicts[verdict.etat];
    sortie.firstElementChild.append(fragment(verdict.html));
    formulaire.dataset.etat = verdict.etat;
    champs.forEach((champ, rang) => (champ.ariaInvalid = verdict.fausses?.includes(rang) || null));
    return verdict;
  }

  function verifier() {
    const [saisie, avant] = [lire(), memoire.lire(cle)];
    const verdict = montrer(saisie);
    sortie.scrollIntoView({ block: "nearest" });
    if (!["juste", "faux"].includes(verdict.etat) || String(saisie) === String(avant.jugee)) return;
    // Un exercice résolu le reste : on peut ensuite s'y tromper pour voir.
    const resolu = avant.etat === "juste";
    memoire.noter(cle, { saisie, jugee: saisie, etat: resolu ? "juste" : verdict.etat });
    if (!resolu && verdict.erreurs.length === 1) {
      const erreur = `erreur/${verdict.erreurs[0]}`;
      memoire.noter(erreur, { fois: (memoire.lire(erreur).fois ?? 0) + 1, a_revoir: true, exercice: cle });
    }
    if (verdict.etat === "juste" && exercice.dataset.cle) solderLesErreursDe(cle);
    apresLeVerdict(verdict.etat === "juste" && !avant.etat && !avant.solution);
  }

  function retoucher() {
    sortie.replaceChildren(); // un verdict ne reste pas sous une autre réponse que la sienne
    delete formulaire.dataset.etat;
    memoire.noter(cle, { saisie: lire() });
  }

  formulaire.addEventListener("input", retoucher);
  formulaire.addEventListener("submit", (envoi) => {
    envoi.preventDefault();
    const vide = champs.includes(document.activeElement) && champs.find(({ value }) => !value);
    if (vide && vide !== document.activeElement) vide.focus();
    else verifier();
  });
  // Le pavé numérique d'un téléphone n'a ni « / » ni « % » : ces touches les ajoutent.
  for (const touche of formulaire.querySelectorAll("[data-signe]")) {
    const [champ] = champs;
    touche.addEventListener("mousedown", (appui) => appui.preventDefault()); // le clavier reste
    touche.addEventListener("click", () => {
      champ.setRangeText(touche.dataset.signe, champ.selectionStart, champ.selectionEnd, "end");
      champ.focus();
      retoucher();
    });
  }
  formulaire.querySelector("[data-reponse]")?.addEventListener("click", ({ currentTarget }) => {
    champs[0].value = currentTarget.dataset.reponse;
    retoucher();
  });
  exercice.querySelector(".solution").addEventListener("toggle", () => {
    if (memoire.lire(cle).etat !== "juste") memoire.noter(cle, { solution: true });
  });

  const { saisie, jugee } = memoire.lire(cle);
  if (saisie?.length === noms.length) {
    noms.forEach((nom, rang) => (formulaire.elements[nom].value = saisie[rang]));
    if (String(saisie) === String(jugee)) montrer(saisie);
  }
  formulaire.querySelector("[type=submit]").disabled = false;
}

memoire.prete.then(async () => {
  for (const exercice of document.querySelectorAll("[data-table]"))
    brancherUnExercice(exercice, await decompresser(exercice.dataset.table), exercice.dataset.cle);
});
