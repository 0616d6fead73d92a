"""Words that tell a text's language, or the stage of a vote, and nothing of its subject."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Left out of both lists are the likes of "in", "an", "as" and "do", which languages share.
ENGLISH = _words("""
    about act against and any are at be between bill by from has have into it its not of on or other
    our shall should such that the their this to under upon were which who with within without
""")

# German, French, Italian, Spanish, Portuguese, Dutch, the Nordic languages and Polish. Words with
# accents need no listing. Each line ends with that language's words for a bill or an amendment.
FOREIGN = _words("""
    auf aus bei das dem den der des die ein eine einer gegen im keine mit nicht statt und vom von zu
    zum zur antrag gesetz
    au aux avec dans de du en et la le les pour sur une amendement loi projet
    alla alle che con degli dei del della delle di gli il nel nella sul sulla emendamento legge
    mozione risoluzione
    el las los para por que sobre una enmienda ley proyecto
    ao aos da dos em pela pelo uma emenda lei projeto
    een het naar op tot van voor motie wetsvoorstel
    af av och og om til forslag lov
    dla na nie oraz ustawa ustawy
""")

PROCEDURE = _words("""
    an as do for in is no
    first second third final read reading readings stage passage pass passed passes fail failed
    given immediate effect roll call calls vote votes voting yeas nays division quorum present
    house senate assembly chamber commons lords floor committee committees subcommittee whole
    speaker chair motion motions move moved question questions previous order ordered ordering point
    amend amended amendment amendments amdt substitute clause schedule new line item items title
    resolution res joint concurrent con conference conferees report reported instruct instructions
    agree agreed agreeing adopt adopted adoption approve approved approving approval accept accepted
    reject rejected defeated concur concurred concurrence recede insist sustain sustained ruling
    appeal table tabled lay laid proceed consider consideration reconsider reconsideration postpone
    recommit commit refer referred referral recommend recommended recommendation favorable favorably
    adverse suspend suspension rule rules waive invoke cloture closure debate veto override
    adjourn journal calendar consent unanimous engrossed enrolled nomination confirmation short file
""")
