"""Trouver les copies dans un fichier, un dossier ou une archive. Rien n'est extrait ni modifié."""

import io
import os
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..._entrees.refus import Refus

FICHIER_MAX = 200 * 10**6
TOTAL_MAX = 4 * 10**9
FICHIERS_MAX = 50_000
PROFONDEUR_MAX = 3  # archives l'une dans l'autre
SIGNATURE = ".pedagogie-noter"  # marque un dossier de résultats
_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+(?:_|$)")
_CACHE = r"\.(?!.*_assignsubmission_).*"  # dans Moodle, un point tient parfois lieu de prénom
_PARASITES = re.compile(rf"__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*|\._.*|{_CACHE}")
_PANNES = BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError


@dataclass(frozen=True)
class Fichier:
    chemin: tuple[str, ...]
    taille: int
    _lire: Callable[[], bytes]

    @property
    def nom(self) -> str:
        return self.chemin[-1]

    @property
    def est_un_notebook(self) -> bool:
        return bool(re.search(r"\.ipynb(\.json|\.txt)?$", self.nom, re.I))

    def lire(self) -> bytes:
        if self.taille > FICHIER_MAX:
            raise Refus(f"le fichier dépasse {FICHIER_MAX // 10**6} Mo")
        try:
            return self._lire()
        except Refus:
            raise
        except _PANNES:
            raise Refus("le fichier est abîmé, inaccessible ou protégé") from None


@dataclass
class Rendu:
    """Ce qu'un étudiant a déposé. `cle` le reconnaît d'une notation à l'autre."""

    cle: str
    etudiant: str
    participant: str | None  # son identifiant dans ce devoir de Moodle, ou celui de son équipe
    fichiers: list[Fichier] = field(default_factory=list)


class _Archive:
    """Chaque processus ouvre la sienne : ils partageraient sinon leur position dans le fichier."""

    def __init__(self, source: Path | io.BytesIO) -> None:
        self._source, self._ouvertes = source, dict[int, ZipFile]()

    def ouvrir(self) -> ZipFile:
        if os.getpid() not in self._ouvertes:
            self._ouvertes[os.getpid()] = ZipFile(self._source)
        return self._ouvertes[os.getpid()]


def lister(source: Path, exclus: list[Path]) -> list[Fichier]:
    """Tous les fichiers rendus. Les `exclus` sont ceux de l'enseignant."""
    fichiers: list[Fichier] = []
    quota = Counter[str]()
    if source.is_dir():
        for fichier in _parcourir(source, (), {chemin.resolve() for chemin in exclus}):
            fichiers += _deplier(fichier, quota, 0)
    elif source.suffix.lower() == ".zip":
        try:
            membres = _membres(_Archive(source), (), quota)
        except (BadZipFile, UnicodeDecodeError, NotImplementedError):
            raise Refus(f"L'archive « {source} » est abîmée : téléchargez-la de nouveau.") from None
        fichiers = _sans_racine([f for membre in membres for f in _deplier(membre, quota, 1)])
    else:
        fichiers = [_sur_disque(source, ())]
    if not fichiers:
        raise Refus(f"Il n'y a aucune copie dans « {source} ».")
    return fichiers


def ordre_alphabetique(nom: str) -> str:
    return unicodedata.normalize("NFD", nom.lower())


def _propre(nom: str) -> str:
    return unicodedata.normalize("NFC", nom.encode(errors="replace").decode())


def _sur_disque(chemin: Path, parents: tuple[str, ...]) -> Fichier:
    return Fichier((*parents, _propre(chemin.name)), chemin.stat().st_size, chemin.read_bytes)


def _parcourir(dossier: Path, parents: tuple[str, ...], exclus: set[Path]) -> Iterator[Fichier]:
    for chemin in sorted(dossier.iterdir()):
        if _PARASITES.fullmatch(chemin.name) or chemin.resolve() in exclus:
            continue
        if chemin.is_file():
            yield _sur_disque(chemin, parents)
        elif chemin.is_dir() and not chemin.is_symlink() and not (chemin / SIGNATURE).exists():
            yield from _parcourir(chemin, (*parents, _propre(chemin.name)), exclus)


def _membres(archive: _Archive, parents: tuple[str, ...], quota: Counter[str]) -> list[Fichier]:
    infos = [info for info in archive.ouvrir().infolist() if not info.is_dir()]
    demande = Counter(fichiers=len(infos), octets=sum(info.file_size for info in infos))
    total = quota + demande
    if total["octets"] > TOTAL_MAX or total["fichiers"] > FICHIERS_MAX:
        raise Refus(
            f"L'archive dépasse {TOTAL_MAX // 10**9} Go une fois ouverte, "
            f"ou {FICHIERS_MAX} fichiers."
        )
    quota.update(demande)
    fichiers = []
    for info in infos:
        nom = info.filename
        if not info.flag_bits & 0x800:  # macOS écrit de l'UTF-8 sans le dire
            with suppress(UnicodeError):
                nom = nom.encode("cp437").decode()
        chemin = [p for p in re.split(r"[/\\]", _propre(nom)) if p not in ("", ".", "..")]
        if chemin and not any(map(_PARASITES.fullmatch, chemin)):
            lire = partial(_extraire, archive, info)
            fichiers.append(Fichier((*parents, *chemin), info.file_size, lire))
    return fichiers


def _extraire(archive: _Archive, info: ZipInfo) -> bytes:
    # Avec les autres compressions, zipfile ne borne pas ce qu'il décompresse.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refus("l'archive emploie une compression inhabituelle")
    with archive.ouvrir().open(info) as flux:
        return flux.read(info.file_size + 1)


def _deplier(fichier: Fichier, quota: Counter[str], profondeur: int) -> list[Fichier]:
    """Une archive devient un dossier. Illisible, elle reste un fichier, qui dira pourquoi."""
    if not fichier.nom.lower().endswith(".zip"):
        return [fichier]
    try:
        if profondeur >= PROFONDEUR_MAX:
            raise Refus("trop d'archives sont emboîtées")
        dossier = (*fichier.chemin[:-1], fichier.nom[:-4])
        membres = _membres(_Archive(io.BytesIO(fichier.lire())), dossier, quota)
    except _PANNES as panne:
        cause = str(panne) if isinstance(panne, Refus) else "l'archive est abîmée"
        return [replace(fichier, _lire=partial(_refuser, cause))]
    return [f for membre in membres for f in _deplier(membre, quota, profondeur + 1)] or [fichier]


def _refuser(cause: str) -> bytes:
    raise Refus(cause)


def _sans_racine(fichiers: list[Fichier]) -> list[Fichier]:
    """Un dossier et son archive donnent les mêmes noms."""
    racines = {f.chemin[0] if len(f.chemin) > 1 else "" for f in fichiers}
    if len(racines) > 1 or "" in racines or any(map(_MOODLE.match, racines)):
        return fichiers
    if sum(f.est_un_notebook for f in fichiers) < 2:
        return fichiers
    return [replace(f, chemin=f.chemin[1:]) for f in fichiers]


def depot_de_moodle(fichier: Fichier) -> Rendu | None:
    """Le rendu, encore vide, que désigne un nom de dossier ou de fichier écrit par Moodle."""
    if not (lu := next(filter(None, map(_MOODLE.match, fichier.chemin)), None)):
        return None
    nom = f"Participant {lu[2]}" if lu[1] in ("", "Participant") else lu[1]
    return Rendu(f"Participant{lu[2]}", nom, lu[2])


def regrouper(fichiers: list[Fichier]) -> list[Rendu]:
    """Hors de Moodle, un rendu est un dossier qui n'a qu'un notebook ; sinon, un fichier."""
    notebooks = Counter(
        f.chemin[:n] for f in fichiers if f.est_un_notebook for n in range(1, len(f.chemin))
    )
    rendus: dict[str, Rendu] = {}
    for f in fichiers:
        if not (rendu := depot_de_moodle(f)):
            dossiers = (f.chemin[:n] for n in range(1, len(f.chemin)))
            seul = (*f.chemin[:-1], PurePosixPath(re.sub(r"\.ipynb(?=\.)", "", f.nom)).stem)
            nom = "/".join(next((d for d in dossiers if notebooks[d] < 2), seul))
            rendu = Rendu(nom, nom, None)
        rendus.setdefault(rendu.cle, rendu).fichiers.append(f)
    return sorted(rendus.values(), key=lambda r: (ordre_alphabetique(r.etudiant), r.cle))
