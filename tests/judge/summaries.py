"""Judge summaries for tests. The games and the people are fictional."""

import polars as pl

from dragonsteeth.documents.document import RawFile
from dragonsteeth.findings.columns import worded
from dragonsteeth.readers.judge import read_summaries

NJUDGE = r"""Summary of game 'teapot' through F1904B.

  Master:        Gil Sample       gil@example.org
   from S1903M:  Hal Deputy       hal@example.org
  Austria:       Ann Example      ann@example.org
  England:       Ben Fable        Ben@Example.org,ben@example.net
   from F1902M:  Bo Standby       bo@example.org
   from F1903B:  Ben Fable        ben@example.org
  France:                         cy@example.org
  Germany:       Dee Madeup       dee@example.org
  Italy:         Zoë Notreal      zoe@example.org
  Russia:        Fay Pretend      fay@example.org
  Turkey:        Guy Story        guy@example.org


Game parameters are/were as follows:
  Move    clock 1200 min 12.00 next  48.00 grace  72.00 delay 0.50 days -MTWTF-
  Access:  Different-site, Level: Any, Moderated.
  Variant: Standard.
  Flags:   NoNMR, NoProxy, NoDIAS.
  Press:   White, Partial Allowed, No Fake.
  Boardman Number: 1996zz.
  Winning Centers: 18.
  Judge: USXX.

Game Started: Mon Jan  1 10:00:00 1996
Game won: Sat Jun  1 10:00:00 1996

The game was won by Turkey.


Historical Supply Center Summary
--------------------------------
    Ven Nap Edi Lvp Par Por Bel Mun Ber Swe Stp Mos Con Smy Rum Ser Vie
Year  Rom Tun Lon Bre Mar Spa Hol Kie Den Nor War Sev Ank Bul Gre Bud Tri
1900 I I I . E E E F F F . . . . G G G . . . R R R R T T T . . . . A A A
1901 I I I I E E E F F F F F . G G G G G R E R R R R T T T T T T A A A A
1902 I I I I E E E F F F F F F G G G G G R E R R R T T T T T T T T T A I
1903 I I I I E E E F F F F F F G G G G G E E R T T T T T T T T T T T T T
1904 T T T I E E E F F F F F F G G T G G E E T T T T T T T T T T T T T T


History of Supply Center Counts
-------------------------------
Power    1900 '01 '02 '03 '04                       Player
Austria     3   4   1                               Ann Example
England     3   4 \                                 Ben Fable
                    4   5*\                         Bo Standby
                            5                       Ben Fable
France      3   5   6   6   6
Germany     3   5   5   5   4                       Dee Madeup
Italy       3   4   5   4   1                       Zoë Notreal
Russia      4   5   4   1                           Fay Pretend
Turkey      3   6   9& 13% 18                       Guy Story
Index:     10  22  28  38  57

* = 1 unused build.
"""

DPJUDGE = """Summary of game 'kettle' through S3M.

  Master:         Gil Sample       gil@example.org
  Carthage:       Somebody         someone@somewhere
  Crete:          Ann Example      ann@example.org
   from W1A:      Bo Standby       bo@example.org
  Rome:           dummy            *
  Upper_Egypt_Delta:Cy Invented    cy@example.org

The parameters for 'kettle' were as follows:
  Variant:  Tiny_Sea, Gunboat.
  Press:    Grey, Public.
  Victory:  5.
  Judge:    USDP.

Game started: 3 May 2001
Game ended:   9 June 2001

The game was declared a draw between Carthage, Crete, and
Upper_Egypt_Delta.

Historical Supply Center Summary
--------------------------------
    Aaa Ccc Eee Ggg
Year  Bbb Ddd Fff Hhh
   1 C C C K K R U U
   2 C C C K U U U U

History of Supply Center Counts
-------------------------------
Power       1
Carthage    3
Crete       2
Rome        1
Upper_Egyp  2
Index:      4

Power       2 '2
Carthage    3   3
Crete       1   1
Upper_Egyp  4   4
Index:      8   8
"""

STUB = NJUDGE[: NJUDGE.index("\n\nHistorical")]


def edited(text, old, new):
    assert old in text
    return text.replace(old, new)


def read(*contents):
    files = [RawFile(f"{n}.sum", c.encode() if isinstance(c, str) else c) for n, c in enumerate(contents)]
    return read_summaries(files)


def report(text):
    return read(text)["reports"].row(0, named=True)


def counts(claims, power):
    return claims["counts"].filter(pl.col("power") == power).sort("year").select("year", "centers").rows()


def findings(text):
    found = read(text)["findings"]
    return found.select("severity", "line", worded(found["cause"])).rows()
