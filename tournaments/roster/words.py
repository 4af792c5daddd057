"""What the columns of a list are called, in the common European languages."""

import re
import unicodedata

FIELDS = ("name", "first", "last", "email", "seed")
NAME_PARTS = FIELDS[:3]

# Written as `plain` leaves them. Bare "nom", "nome" and "nombre" are half a name only when the
# other half has a column, which `name_columns.py` works out.
_TITLES = {
    "name": """name, names, full name, display name, first and last name, first last name,
        first name and last name, name and surname, first name and surname, vor und nachname,
        vorname und nachname, vollstandiger name, namen, spielername, nom, noms, nom complet,
        nom et prenom, prenom et nom, nom prenom, prenom nom, nombre, nombres, nombre completo,
        nombre y apellidos, nombre y apellido, nome, nome completo, nome e cognome, cognome e nome,
        surname forename, forename surname, last name first name, first name last name,
        name vorname, vorname name, nachname vorname, vorname nachname, apellidos y nombre,
        nominativo, naam, volledige naam, voor en achternaam, namn, navn, nimi, nafn,
        imie i nazwisko, nazwisko i imie, jmeno, jmeno a prijmeni, meno, nev, teljes nev, nume,
        ime i prezime, ad soyad, adi soyadi, имя, фио, имя и фамилия, ім я, піб, име, ονομα,
        ονοματεπωνυμο, heisst, comment t appelles, como te llamas, come ti chiami, hoe heet""",
    "first": """first, first name, first names, given name, given names, forename, forenames,
        name first, christian name, fname,
        vorname, vornamen, prenom, prenoms, primeiro nome, nome proprio,
        voornaam, roepnaam, fornamn, fornavn, etunimi, eesnimi, imie, krestni jmeno, keresztnev,
        prenume, vardas, vards, ime, isim""",
    "last": """last, last name, surname, family name, second name, name last, lname,
        nachname, familienname,
        zuname, nom de famille, apellido, apellidos, cognome, cognoms, apelido, sobrenome,
        achternaam, familienaam, efternamn, efternavn, etternavn, sukunimi, perekonnanimi,
        nazwisko, prijmeni, priezvisko, vezeteknev, nume de familie, pavarde, uzvards, prezime,
        priimek, soyad, soyadi, фамилия, прізвище, επωνυμο, επιθετο""",
    "email": """email, emails, mail, email address, mail address, email adresse, mail adresse,
        courriel, adresse email, adresse mail, correo, correo electronico, posta elettronica,
        indirizzo email, email adres, adres email, e post, e postadress, e postadresse, sahkoposti,
        e posta, почта, эл почта, электронная почта""",
    "seed": """seed, seeds, seeding, seed no, seed number, setzplatz, setzung, setzliste,
        setznummer, setzposition, tete de serie, cabeza de serie, testa di serie, cabeca de serie,
        plaatsing, seedning, rozstawienie, nasazeni, kiemeles, посев""",
    # These stand for the name where no column is called that.
    "player": """player, players, entrant, entrants, participant, participants, member, members,
        attendee, attendees, competitor, person, pupil, pupils, student, students, child, children,
        nickname, who, spieler, spielerin, spieler in, teilnehmer, teilnehmer in, teilnehmende,
        mitglied, spitzname, joueur, joueurs, jugador, jugadores, participante, participantes,
        giocatore, giocatori, partecipante, jogador, speler, spelers, deelnemer, deelnemers,
        spelare, deltagare, spiller, deltager, deltaker, pelaaja, gracz, zawodnik, uczestnik, hrac,
        eleve, eleves, enfant, schuler, schulerin, schuler in, alumno, alumna, alunno, aluno,
        leerling, elev, jatekos, игрок, участник, gamertag, username, screen name""",
    "particle": "tussenvoegsel, tussenvoegsels, voorvoegsel",  # the "van der" of Dutch lists
    "time": "timestamp, zeitstempel, horodateur, marca temporal, tijdstempel",  # a form's export
    "total": "total, totals, sum, summe, gesamt, anzahl, totaal, totale, totalt, razem",
}
# Forms ask questions. Without these words, what is left is an ordinary title.
_FILLER = """what is s your please enter the of required optional wie ist lautet dein ihr des der
    quel est votre ton du cual es tu su del qual il tuo o seu wat je jouw uw ditt dit"""
# These say which of somebody's names or addresses it is, and change nothing else.
_QUALIFIERS = """legal official registered preferred chosen short home work primary personal main
    value amtlicher offizieller officiel usuel oficial ufficiale officiele"""


def plain(text: str) -> list[str]:
    """Return the words of a title, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text[:200].upper().casefold())  # upper: the Turkish i
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def vocabulary(words: str) -> frozenset[str]:
    """Return the words of a text as a set, each as `plain` leaves it."""
    return frozenset(word for written in words.split() for word in plain(written))


# Keyed without spaces, so that "First name", "first_name" and "FirstName" are one title.
MEANINGS = {
    "".join(plain(title)): field for field, titles in _TITLES.items() for title in titles.split(",")
}
FILLER = vocabulary(f"{_FILLER} {_QUALIFIERS}")


def meaning(title: str) -> str | None:
    """Return the field that a title names outright, or None."""
    return _meaning(title) or _meaning(title.partition("(")[0])


def _meaning(title: str) -> str | None:
    words = [word for word in plain(title) if word not in FILLER]
    rest = [word for word in words if MEANINGS.get(word) != "player"]  # "Player's first name"
    return MEANINGS.get("".join(words)) or MEANINGS.get("".join(rest))
