// Ce dont se servent les autres scripts. Tous sont mis bout à bout, après COURS, le catalogue.
const SUR_DISQUE = location.protocol === "file:";

function element(balise, proprietes, ...enfants) {
  const nouveau = Object.assign(document.createElement(balise), proprietes);
  nouveau.append(...enfants);
  return nouveau;
}

// Pour le seul HTML que Python a écrit : ce que tape le lecteur reste du texte.
const fragment = (html) => element("template", { innerHTML: html }).content;

const accorder = (n, aucun, un, plusieurs) => (n ? `${n}\u00a0${n > 1 ? plusieurs : un}` : aucun);

function decompresser(archive) {
  const octets = Uint8Array.from(atob(archive), (signe) => signe.charCodeAt(0));
  return new Response(new Blob([octets]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Une page ouverte du disque ne peut pas lire un fichier, mais elle peut exécuter un script.
const ARCHIVES = {};
async function charger(nom) {
  if (!ARCHIVES[nom])
    await new Promise((onload, onerror) =>
      document.head.append(element("script", { src: `ressources/${nom}.js`, onload, onerror })),
    );
  return decompresser(ARCHIVES[nom]);
}
