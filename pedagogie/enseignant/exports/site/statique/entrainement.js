// L'entraînement. Les tirages d'un modèle de question ne se chargent que s'il est posé.
const auHasard = (liste) => liste[Math.floor(Math.random() * liste.length)];

function lesMoindres(liste, mesure) {
  const minimum = Math.min(...liste.map(mesure));
  return liste.filter((x) => mesure(x) === minimum);
}

const rangsVus = (id) => memoire.lire(`modele/${id}`).vus ?? [];

// Une question sur deux revient sur une erreur passée, de quelque chapitre qu'elle soit.
function choisirUnModele({ offerts, possibles }, apresUnRetour) {
  const connus = Object.keys(COURS.modeles).filter((id) => offerts.includes(id) || rencontre(id));
  const guetteurs = (erreur) => connus.filter((id) => COURS.modeles[id].erreurs.includes(erreur));
  const retour = apresUnRetour ? undefined : auHasard(erreursARevoir().filter((e) => guetteurs(e).length));
  const candidats = retour ? guetteurs(retour) : connus;
  const duTheme = candidats.filter((id) => possibles.includes(id));
  const moinsVus = lesMoindres(duTheme.length || !retour ? duTheme : candidats, (id) => rangsVus(id).length);
  return { modele: auHasard(lesMoindres(moinsVus, (id) => COURS.modeles[id].etoiles)), retour };
}

function choisirUnRang(tirages, modele, retour) {
  const vus = rangsVus(modele);
  const rangs = [...tirages.keys()].filter((rang) => !retour || tirages[rang].erreurs.includes(retour));
  return auHasard(lesMoindres(rangs, (rang) => vus.filter((vu) => vu === rang).length));
}

function brancherUnEntrainement(cadre) {
  const { cle } = cadre.dataset;
  const [avis, place, bouton, score] = [".avis", ".place", ".suivante", ".score"].map((nom) => cadre.querySelector(nom));

  function apresLeVerdict(duPremierCoup) {
    const { retour, reussies = 0 } = memoire.lire(cle);
    if (!duPremierCoup) return;
    memoire.noter(cle, { reussies: reussies + 1 });
    if (retour) memoire.noter(`erreur/${retour}`, { a_revoir: false });
  }

  function montrer(tirages) {
    const { rang, retour } = memoire.lire(cle);
    avis.replaceChildren();
    if (COURS.erreurs[retour])
      avis.append("Cette question revient sur une de vos erreurs. ", fragment(COURS.erreurs[retour].titre), "\u00a0: saurez-vous l'éviter\u00a0?");
    place.innerHTML = tirages[rang].html;
    brancherUnExercice(place, tirages[rang].table, cle, apresLeVerdict);
    bouton.textContent = "Question suivante";
  }

  async function tirer() {
    const avant = memoire.lire(cle);
    const { modele, retour = null } = choisirUnModele(JSON.parse(cadre.dataset.modeles), avant.retour);
    if (!modele) return (avis.textContent = "Répondez d'abord à un exercice d'un chapitre\u00a0: l'entraînement ne porte que sur ce que vous avez vu.");
    const tirages = await charger(`tirages/${modele}`);
    const rang = choisirUnRang(tirages, modele, retour);
    memoire.noter(`modele/${modele}`, { vus: [...rangsVus(modele), rang] });
    const sansReponse = { saisie: null, jugee: null, etat: null, solution: false };
    memoire.noter(cle, { modele, rang, retour, posees: (avant.posees ?? 0) + 1, ...sansReponse });
    montrer(tirages);
    cadre.focus({ preventScroll: true });
    cadre.scrollIntoView();
  }

  function compter() {
    const { posees, reussies = 0 } = memoire.lire(cle);
    const succes = accorder(reussies, "", "réussie du premier coup", "réussies du premier coup");
    score.textContent = [posees && `Question\u00a0${posees}`, succes].filter(Boolean).join(" · ");
  }

  async function attendre(travail) {
    bouton.disabled = true;
    try {
      await travail();
    } catch {
      avis.textContent = "La question n'a pas pu être chargée. Vérifiez votre connexion, puis réessayez.";
      avis.scrollIntoView({ block: "nearest" });
    }
    bouton.disabled = false;
  }

  bouton.addEventListener("click", () => attendre(tirer));
  addEventListener("progression", compter);
  compter();
  attendre(async () => {
    const { modele } = memoire.lire(cle);
    if (COURS.modeles[modele]) montrer(await charger(`tirages/${modele}`));
  });
}

memoire.prete.then(() => document.querySelectorAll(".entrainement").forEach(brancherUnEntrainement));
