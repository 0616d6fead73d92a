"""Write RDF/XML in the style of the Senate's dumps, for the tests of their reader."""

import io
import zipfile
from xml.sax.saxutils import escape

SITE = "http://dati.senato.it/"
NAMESPACES = {
    "label": "http://www.w3.org/2000/01/rdf-schema#",
    "firstName": "http://xmlns.com/foaf/0.1/",
    "lastName": "http://xmlns.com/foaf/0.1/",
    "aderisce": "http://dati.camera.it/ocd/",
}


def block(subject, word, value):
    """One triple in a block of its own. An int is a blank node; "/x" is a resource of the site."""
    about = (
        f'rdf:nodeID="{subject}"'
        if isinstance(subject, int)
        else f'rdf:about="{SITE}{subject[1:]}"'
    )
    if isinstance(value, int):
        rest = f'rdf:nodeID="{value}"/>'
    elif value.startswith("/"):
        rest = f'rdf:resource="{SITE}{value[1:]}"/>'
    else:
        rest = f'rdf:datatype="http://www.w3.org/2001/XMLSchema#string">{escape(value)}</{word}>'
    space = NAMESPACES.get(word, f"{SITE}osr/")
    return f'<rdf:Description {about}>\n\t<{word} xmlns="{space}" {rest}\n</rdf:Description>\n\n'


def dump(triples, files=1):
    """A zip of the triples, dealt out over some files."""
    head = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<rdf:RDF\n\txmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\n\n'
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number in range(files):
            body = "".join(block(*triple) for triple in triples[number::files])
            archive.writestr(f"dump-{number}.rdf", f"{head}{body}</rdf:RDF>")
    return buffer.getvalue()
