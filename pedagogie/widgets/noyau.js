// Suit coque.js dans un notebook. Python reçoit chaque geste et répond par la vraie vue ; entre
// deux gestes, il dessine les vues voisines que la page lui demande.
const BUDGET = { signes: 80_000, vuesMin: 4, vuesMax: 16, demandes: 2, table: 300 };
const PATIENCE = 3000; // millisecondes sans réponse, avant de le dire
const PAS = 12; // un cran de curseur compte comme tant de pixels de distance

// Les actions de la vue, à commencer par les plus proches de ce point de l'écran.
function actionsProches(racine, point) {
  const distance = ({ left, right, top, bottom }) =>
    point
      ? Math.hypot(Math.max(left - point.x, 0, point.x - right), Math.max(top - point.y, 0, point.y - bottom))
      : 0;
  const actions = [];
  for (const commande of racine.querySelectorAll("[data-action], [type=range]")) {
    const cadre = commande.getBoundingClientRect();
    const loin = distance(cadre);
    if (commande.dataset.action) {
      actions.push([loin, commande.dataset.action]);
      continue;
    }
    const [ici, fin] = [+commande.value, +commande.max];
    const visee = point?.souris && !loin ? (fin * (point.x - cadre.left)) / cadre.width : ici;
    for (let cran = 0; cran <= fin; cran++) {
      const crans = Math.min(Math.abs(cran - ici), Math.abs(cran - visee));
      actions.push([loin + PAS * crans, `${commande.name}:${cran}`]);
    }
  }
  return actions.sort(([a], [b]) => a - b).map(([, action]) => action);
}

// Jupyter garde ses raccourcis en Ctrl ; le widget a les autres touches, jusqu'à ce qu'on le quitte.
function partagerLeClavier(racine, touche) {
  const { target, key, shiftKey } = touche;
  if (!racine.contains(target)) return;
  const raccourci = (touche.ctrlKey || touche.metaKey) && !["z", "y"].includes(key.toLowerCase());
  target.toggleAttribute("data-lm-suppress-shortcuts", !raccourci);
  if (key !== "Escape" && !(key === "Enter" && shiftKey)) return;
  touche.preventDefault();
  touche.stopPropagation();
  target.blur();
  const cellule = racine.closest(".jp-Cell, .cell");
  cellule?.focus({ preventScroll: true });
  // Maj+Entrée passe à la suite sans exécuter la cellule, ce qui remettrait le widget à zéro.
  const bas = { key: "ArrowDown", keyCode: 40, which: 40, bubbles: true, cancelable: true };
  if (key === "Enter") cellule?.dispatchEvent(new KeyboardEvent("keydown", bas));
}

function render({ model, el }) {
  const table = new Map();
  const coque = new Coque(el, table, () => setTimeout(suivre));
  const { racine } = coque;
  const origine = Math.random(); // un même widget peut s'afficher à deux endroits
  const jeton = (geste) => `${origine}:${geste.rang}`;
  const demandes = []; // celles qui attendent leur réponse : un survol n'attend pas la précédente
  let souris, prevision, alarme;

  const panne = el.appendChild(document.createElement("p"));
  Object.assign(panne, { className: "pg-panne", lang: "fr", innerHTML: model.get("panne") });
  panne.setAttribute("role", "alert");
  const alerter = () => el.classList.add("pg-muet");

  // Un clic part aussitôt. Un curseur attend son tour, sauf si un autre geste le pousse.
  function suivre() {
    if (coque.attente.length) alarme ??= setTimeout(alerter, PATIENCE);
    for (const [i, geste] of coque.attente.entries()) {
      if (geste.parti || (geste.curseur && i > 0 && i === coque.attente.length - 1)) continue;
      geste.parti = true;
      model.send({ action: geste.action, jeton: jeton(geste) });
    }
    prevoir();
  }

  function prevoir() {
    if (demandes.length >= BUDGET.demandes) return;
    const { vue } = coque;
    const focus = racine.querySelector(":focus")?.getBoundingClientRect();
    const point = souris ?? (focus && { x: focus.x + focus.width / 2, y: focus.y + focus.height / 2 });
    const proches = new Set(actionsProches(racine, point).map((action) => vue.suites[action]));
    proches.delete(undefined);
    proches.delete(vue.numero);
    const combien = Math.min(Math.max(BUDGET.signes / vue.html.length, BUDGET.vuesMin), BUDGET.vuesMax);
    const manque = (numero) => !table.has(numero) && !demandes.flat().includes(numero);
    const voulues = [...proches].slice(0, combien).filter(manque);
    if (!voulues.length) return;
    demandes.push(voulues);
    model.send({ voulues });
  }

  function viser(point) {
    souris = point;
    prevision ??= setTimeout(() => ((prevision = undefined), prevoir()), 30);
  }

  function ranger(vue) {
    if (!table.has(vue.numero)) table.set(vue.numero, { ...vue });
    if (table.size > BUDGET.table) table.delete(table.keys().next().value);
    return table.get(vue.numero);
  }

  function recevoirLaVue() {
    const { recu, ...vue } = model.get("vue");
    clearTimeout(alarme);
    alarme = undefined;
    el.classList.remove("pg-muet");
    coque.confirmer(ranger(vue), coque.attente.find((geste) => jeton(geste) === recu));
    setTimeout(suivre);
  }

  function recevoirLesVoisines({ vues }) {
    demandes.shift();
    if (!vues.length) return; // Python les a oubliées : le prochain geste en donnera d'autres
    vues.map(ranger).forEach(Coque.lire);
    coque.devancer();
    prevoir();
  }

  const clavier = (touche) => partagerLeClavier(racine, touche);
  addEventListener("keydown", clavier, true); // avant Jupyter, qui écoute le document
  for (const type of ["pointermove", "pointerdown"])
    racine.addEventListener(type, ({ x, y }) => viser({ x, y, souris: true }));
  for (const type of ["pointerleave", "keydown"]) racine.addEventListener(type, () => viser());
  racine.addEventListener("focusin", () => viser(souris));
  model.on("change:vue", recevoirLaVue);
  model.on("msg:custom", recevoirLesVoisines);
  model.on("comm_live_update", alerter); // le noyau a redémarré
  recevoirLaVue();
  return () => removeEventListener("keydown", clavier, true);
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
