import ipaddress
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack.cli.listen import best_home_address
from tests.rigs.programs import blackjack
from tests.rigs.sockets import Socket

ROOT = Path(__file__).parents[2]


def one_line(done):
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line


def test_it_listens_on_this_machine_only_and_by_default_on_8000(serve):
    assert serve().url.startswith("http://127.0.0.1:")
    assert "default: 8000" in " ".join(blackjack("serve", "--help").stdout.split())


def test_a_busy_port_gets_one_line(serve):
    port = serve().port
    assert one_line(blackjack("serve", "--port", port)).startswith(f"Port {port} is already in use")


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("play",)])
def test_an_unwritable_folder_gets_one_line(command, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot keep the game in" in one_line(blackjack(*command, "--data", tmp_path / "file/x"))


def test_a_second_server_on_one_folder_is_refused(serve, tmp_path):
    serve("--data", tmp_path)
    assert "already using" in one_line(blackjack("serve", "--port", 0, "--data", tmp_path))


def test_invitations_have_the_public_address(serve):
    server = serve("--public-url", "https://Cards.example/")
    ana = Socket(server, create=2, name="Ana")
    page = server.fetch(f"/room/{ana.code}", cookie=f"blackjack={ana.token}").read().decode()
    assert f"https://cards.example/room/{ana.code}" in page


def test_lan_prints_an_address_and_a_qr_code(serve):
    program = serve("--lan", "--host", "127.0.0.1").program
    assert re.match(r"Friends on this network open http://127\.0\.0\.1:\d+ ", program.line())
    assert "█" in program.line()


def test_the_home_network_is_told_from_virtual_ones():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7")]
    adapters = [(name, ipaddress.IPv4Address(address)) for name, address in found]
    assert best_home_address(adapters) == "10.0.0.7"
    assert best_home_address(adapters[:1]) is None


def test_the_built_wheel_works_outside_the_checkout(serve, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "src", source / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, source], check=True, capture_output=True)
    shutil.rmtree(source)
    outside = {"env": {"PYTHONPATH": str(site)}, "cwd": tmp_path}
    where = blackjack("-c", "import blackjack as b; print(b)", command=[sys.executable], **outside)
    assert str(site) in where.stdout
    server = serve(command=[site / "bin/blackjack"], **outside)
    page = server.fetch("/solo", accept_language="ro").read().decode()
    assert "Împarte" in page
    assert {server.fetch(path).status for path in re.findall(r'"(/static/[^"]+)', page)} == {200}


def test_the_game_imports_nothing_that_windows_lacks():
    unix = r"\b(fcntl|termios|pwd|grp|resource|os\.fork|add_signal_handler|SIGHUP|SIGKILL)\b"
    assert [p for p in (ROOT / "src").rglob("*.py") if re.search(unix, p.read_text("utf-8"))] == []
