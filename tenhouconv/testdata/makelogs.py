"""Writes the made-up games in this folder: python3 makelogs.py

It shares no code with the package. The walls follow each seed form; the play
only has to reach every part of a wall, and is no legal mahjong.
"""

import base64
import hashlib
import random
import struct

WIN = 'hai="0,1,2,36,40,44,72,76,80,108,109,110,132,133" machi="133" ten="40,1300,0" yaku="1,1,53,0"'
CHI, PON, ADDED_KAN, CLOSED_KAN, OPEN_KAN, NORTH = 24719, 6665, 6738, 23040, 32001, 30752


def twister(key):
    # Python seeds MT19937 by init_by_array, from an integer's 32-bit words.
    return random.Random(sum(word << 32 * i for i, word in enumerate(key)))


def join(numbers, form="%d"):
    return ",".join(form % n for n in numbers)


def hand(form, players, index, generator, attribute):
    if form == "a":
        words = [generator.getrandbits(32) for _ in range(144)]
    else:
        blocks = (struct.pack("<32I", *(generator.getrandbits(32) for _ in range(32))) for _ in range(9))
        words = struct.unpack("<144I", b"".join(hashlib.sha512(b).digest() for b in blocks))
    wall = [t for t in range(136) if players == 4 or not 4 <= t < 32]
    for i in range(len(wall) - 1):
        j = i + words[i] % (len(wall) - i)
        wall[i], wall[j] = wall[j], wall[i]
    dice = [w % 6 for w in (words[107:109] if (form, players) == ("a", 3) else words[135:137])]
    low = wall[:18]
    if form == "c":
        low[0::2], low[1::2] = low[1::2], low[0::2]
    spare = 4 if players == 4 else 8
    replacements, dora, ura = low[:spare], low[spare::2][:5], low[spare + 1 :: 2][:5]
    order = [(index + i) % players for i in range(players)]
    hands = [[], [], [], []]
    for count in (4, 4, 4, 1):
        for player in order:
            hands[player] += [wall.pop() for _ in range(count)]

    text = f'<INIT seed="{index},0,0,{join(dice)},{dora[0]}" oya="{index}"'
    text += "".join(f' hai{p}="{join(sorted(hands[p]))}"' for p in range(4)) + attribute + "/>"
    calls = [CHI, CLOSED_KAN, PON, ADDED_KAN, OPEN_KAN, CLOSED_KAN] + [NORTH] * (spare - 4)
    turned = 1
    for turn in range(30):
        player, source = order[turn % players], wall
        if turn % 2 and calls:
            call = calls.pop(0)
            text += f'<N who="{player}" m="{call}"/>'
            if call not in (CHI, PON):
                source = [replacements.pop(0)]
            if call not in (CHI, PON, NORTH):
                text += f'<DORA hai="{dora[turned]}"/>'
                turned += 1
        tile = source.pop()
        text += f"<{'TUVW'[player]}{tile}/><{'DEFG'[player]}{tile}/>"
    if index == 0:
        return text + "<RYUUKYOKU/>"
    return text + f'<AGARI {WIN} doraHai="{join(dora)}" doraHaiUra="{join(ura)}" who="0" fromWho="1"/>'


for form in "abc":
    for players in (3, 4):
        keys = random.Random(f"{form}{players}")
        key = [keys.getrandbits(32) for _ in range(624 if form == "c" else 32)]
        generator = twister(key)
        log = '<mjloggm ver="2.3">'
        if form == "b":
            log += f'<SHUFFLE seed="mt19937ar-sha512-n288,{join(key, "%08X")}"/>'
        if form == "c":
            log += f'<SHUFFLE seed="mt19937ar-sha512-n288-base64,{base64.b64encode(struct.pack("<624I", *key)).decode()}"/>'
        log += f'<GO type="{9 if players == 4 else 25}"/>'
        for index in range(3):
            attribute = ""
            if form == "a":
                key = [keys.getrandbits(32) for _ in range(8)]
                generator, attribute = twister(key), f' shuffle="mt19937ar,{join(key, "%08X")}"'
            log += hand(form, players, index, generator, attribute)
        with open(f"form-{form}-{players}p.xml", "w", encoding="ascii") as file:
            file.write(log + "</mjloggm>\n")
