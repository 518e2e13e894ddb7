import json


def mix_into(scenario, lines):
    scenario.write_text(f"{scenario.read_text('utf-8')}\n[mix]\n{lines}\n", encoding="utf-8")
    return scenario


def test_real_cards_and_an_oracle_are_played_by_name(fogdeck, scenario):
    mix_into(scenario, 'any-time = "fortunes-of-war/oracle"')
    game = fogdeck("new", scenario, "--real-cards", "--own-dice").out.strip()
    lines = b"drew 1st rifles\nchart oracle\nanswer 9\nreal-cards no\ndrew red"
    replies = list(map(json.loads, fogdeck("play", game, "--json", stdin=lines).out.splitlines()))
    assert [reply["ok"] for reply in replies] == [True, True, True, True, False]
    assert replies[0]["active"] == "1st Rifles"
    assert replies[2]["entries"][-1]["event"] == "oracle/9"


def test_real_cards_need_a_deck(fogdeck):
    assert fogdeck("new", "dirtside-demo", "--real-cards").refused("no deck")


def test_a_simulation_follows_the_mix(fogdeck, scenario):
    lines = (
        'order = "alternating"\ntrigger = { kind = "die", on = "1-6" }\nchart = "fortunes-of-war"'
    )
    tally = fogdeck("simulate", mix_into(scenario, lines), "--games", 5, "--seed", 1, "--json").json
    assert tally["turns"] == tally["triggers"] == 15
    assert {int(key) for key in tally["events"]} <= set(range(1, 21))


def test_print_saves_a_pdf_and_says_what_is_in_it(qapp, fogdeck, game, play, tmp_path):
    file = tmp_path / "cards.pdf"
    assert fogdeck("print", game, file, "--only", "markers").refused("nothing to print")
    play("mark Zugführer Pinned")
    assert "6 cards and 1 marker" in fogdeck("print", game, file, "--paper", "Letter").out
    assert file.read_bytes().startswith(b"%PDF")
    assert fogdeck("print", game, tmp_path).refused("is a folder")


def test_a_chart_is_detached_by_its_name(fogdeck, game):
    lines = b"attach fortunes-of-war/enemy-orders\ndetach Enemy orders\nchart enemy-orders\ndetach"
    replies = map(json.loads, fogdeck("play", game, "--json", stdin=lines).out.splitlines())
    assert [reply["ok"] for reply in replies] == [True, True, False, False]


def test_a_chart_is_attached_in_play_and_taken_back(fogdeck, game):
    lines = b"chart oracle\nattach fortunes-of-war/oracel\nattach Fortunes-of-War/oracle\nundo"
    lines += b"\nchart oracle\nredo\nupdate-pack\nchart oracle"
    replies = list(map(json.loads, fogdeck("play", game, "--json", stdin=lines).out.splitlines()))
    assert [n for n, reply in enumerate(replies) if reply["ok"]] == [2, 3, 5, 7]
    assert "fortunes-of-war/weather" in fogdeck("play", game, stdin=b"attach").out
