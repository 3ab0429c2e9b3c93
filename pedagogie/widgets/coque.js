// Transmet les clics et les curseurs, puis affiche la vue reçue. Aucun calcul ne se fait ici.
// Du modèle, il ne faut que send(action), get("vue").html, et on/off("change:vue").

// Retouche le DOM au lieu de le remplacer : le focus et un glissement en cours survivent.
function retoucher(parent, modele) {
  const anciens = [...parent.childNodes];
  const nouveaux = [...modele.childNodes];
  nouveaux.forEach((nouveau, rang) => {
    const ancien = anciens[rang];
    if (!ancien) parent.append(nouveau);
    else if (ancien.isEqualNode(nouveau)) return;
    else if (ancien.nodeName !== nouveau.nodeName || !ancien.attributes) ancien.replaceWith(nouveau);
    else {
      for (const nom of ancien.getAttributeNames())
        if (!nouveau.hasAttribute(nom)) ancien.removeAttribute(nom);
      for (const { name, value } of nouveau.attributes)
        if (ancien.getAttribute(name) !== value) ancien.setAttribute(name, value);
      retoucher(ancien, nouveau);
    }
  });
  anciens.slice(nouveaux.length).forEach((ancien) => ancien.remove());
}

function render({ model, el }) {
  const racine = el.appendChild(document.createElement("div"));
  racine.className = "pg tex2jax_ignore mathjax_ignore";
  racine.lang = "fr";
  const file = [];
  let enVol = false;

  // Une seule action voyage à la fois, et un curseur ne garde que sa dernière position.
  function agir(action, curseur) {
    if (curseur && file.at(-1)?.curseur === curseur) file.pop();
    file.push({ action, curseur });
    if (!enVol) envoyer();
  }

  function envoyer() {
    enVol = file.length > 0;
    if (enVol) model.send(file.shift().action);
  }

  function montrer() {
    const gabarit = document.createElement("template");
    gabarit.innerHTML = model.get("vue").html;
    // Sans cet attribut sur la commande elle-même, JupyterLab garde pour lui Entrée et les flèches.
    for (const commande of gabarit.content.querySelectorAll("button, input"))
      commande.dataset.lmSuppressShortcuts = "true";
    retoucher(racine, gabarit.content);
    if (!file.length)
      for (const curseur of racine.querySelectorAll("input")) curseur.value = curseur.defaultValue;
    envoyer();
  }

  racine.addEventListener("click", ({ target }) => {
    const bouton = target.closest("[data-action]");
    if (bouton) agir(bouton.dataset.action);
  });
  racine.addEventListener("input", ({ target }) => agir(`${target.name}:${target.value}`, target));
  // Dans un diaporama, la barre d'espace doit presser le bouton, pas tourner la page.
  racine.addEventListener("keydown", (touche) => touche.key === " " && touche.stopPropagation());
  model.on("change:vue", montrer);
  montrer();
  return () => model.off("change:vue", montrer);
}

// Si ce module met plus de 2 s à se charger, anywidget (0.9.18 à 0.11) jette ensuite tous les
// messages du noyau. Une fois chargés, nous les rendons à ipywidgets, dont il dérive.
function initialize({ model }) {
  model.on("change:charge", (complet) => {
    const base = Object.getPrototypeOf(complet.constructor).prototype;
    complet.comm?.on_msg((message) => base._handle_comm_msg.call(complet, message));
  });
  model.set("charge", true);
}

export default { initialize, render };
