#!/usr/bin/env bash
# Essaie le cours sous le Python 3.14 de Windows, dans Wine, depuis C:\Users\Élodie\cours.
#
#     apt-get install --no-install-recommends wine wine64 binutils-mingw-w64-x86-64 curl
#     outils/essai_wine.sh DOSSIER
#
# Il faut aussi micromamba, et Python 3.13 ou plus récent. DOSSIER reçoit 2 Go, qui resservent d'un
# essai à l'autre.
set -euo pipefail
depot=$(realpath "$(dirname "$0")/..")
mkdir -p "${1:?Donnez un dossier de travail.}" && cd "$1"

export LC_ALL=C.UTF-8 WINEPREFIX=$PWD/windows WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b'
export WINEPATH='C:\python;C:\python\Library\bin'
c=$WINEPREFIX/drive_c
trap 'wineserver --kill || true' EXIT  # celui de WINEPREFIX, et lui seul

# Python ne sait écrire, sous Wine, que dans un tube.
windows() { true | wine "$@" 2>&1 | cat; }
lancer() { PIP_CONFIG_FILE=nul PIP_NO_INDEX=1 PIP_FIND_LINKS='C:\roues' windows python lancer.py "$@"; }
echec() { echo "Échec : $1" >&2; exit 1; }

echo "Préparation de Windows…"
if [ ! -e "$c/python/python.exe" ]; then
    windows winecfg -v win10
    # Les bibliothèques écrites en Rust demandent cette fonction, que Wine 8 n'a pas.
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >hasard.def
    x86_64-w64-mingw32-ld --shared --entry 0 hasard.def -o "$c/windows/system32/bcryptprimitives.dll"
    micromamba create -qy -p "$c/python" --platform win-64 -c conda-forge python=3.14
fi
# Wine 8 n'a ni CopyFile2 ni WMI. Python sait s'en passer, pourvu qu'il ne les voie pas.
sed -i 's/hasattr(_winapi, "CopyFile2")/False/; s/import _wmi$/raise ImportError/' \
    "$c"/python/Lib/{shutil,platform}.py
python3 -c 'import sys, tomllib
print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
    <"$depot/pyproject.toml" >dependances.txt
# pip choisit les dépendances d'après le système où il tourne : celles de Windows sont à nommer.
python3 -m pip download -qq -d "$c/roues" --only-binary :all: --platform win_amd64 \
    --python-version 3.14 -r dependances.txt colorama pywinpty tzdata hatchling editables

cours=$c/users/Élodie/cours
mkdir -p "$cours"
git -C "$depot" ls-files -z | tar -C "$depot" --null -T - -c | tar -C "$cours" -x
cd "$cours"
rm -rf essai && mkdir -p essai/rendus

lancer evaluer data/exemple_predictions.csv | tee essai/evaluer.txt
grep -q "Taux de succès" essai/evaluer.txt || echec "evaluer ne donne pas son rapport"
lancer devoir --chapitres 1 --sortie essai/devoir.ipynb
lancer solutions essai/devoir.ipynb --numero 7 --sortie essai/rendus/7.ipynb | tee essai/solutions.txt
if grep -qE "Warning|échoue" essai/solutions.txt; then echec "solutions se plaint"; fi
lancer noter essai/rendus --sujet essai/devoir.ipynb --sortie essai/notes
[ -s essai/notes/notes.xlsx ] || echec "noter n'écrit pas son classeur"

lancer cours essai/travail --port 0 --sans-navigateur >essai/cours.txt &
until adresse=$(grep -o 'http://127.0.0.1:[[:graph:]]*' essai/cours.txt); do
    kill -0 $! 2>/dev/null || echec "$(cat essai/cours.txt)"
    sleep 1
done
curl -fsS --noproxy '*' "$adresse" -o essai/page.html
grep -q JupyterLab essai/page.html || echec "le serveur ne sert pas JupyterLab"
echo "Sous Wine, evaluer, devoir, solutions, noter et cours fonctionnent."
