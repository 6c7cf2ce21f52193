"""Writes the extract of LiteLLM's price table that arena/spend embeds. Run it with `go generate ./arena/spend`."""

import csv
import datetime
import json
import pathlib
import subprocess
import sys
import tempfile
import zipfile
from typing import Any

TABLE = "litellm/model_prices_and_context_window_backup.json"
# Open models are left out, unless OpenRouter's name for one says who serves it: elsewhere the name fixes no price.
PROVIDERS = ("anthropic", "openai", "gemini", "xai", "openrouter")
NOT_WANTED = ("ft:", "gemma", "audio", "-tts", "search", "realtime")
COLUMNS = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cache_read": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}
# The table gives no minimum for OpenAI's models. Those that charge for cache writes take marks, from this many tokens.
OPENAI_CACHE_MINIMUM = 1024
# Models that the table may lack, and those whose price they share.
SAME_PRICE = {"claude-sonnet-5-6": "claude-sonnet-5-5", "claude-opus-5-6": "claude-opus-5-5"}


def download() -> tuple[str, dict[str, Any]]:
    """Returns LiteLLM's version and its table. Nothing of the package is installed or run."""
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:"]
        subprocess.run([*pip, "--dest", folder, "litellm"], check=True)
        (wheel,) = pathlib.Path(folder).glob("*.whl")
        with zipfile.ZipFile(wheel) as archive:
            return wheel.name.split("-")[1], json.loads(archive.read(TABLE))


def discounts(entry: dict[str, Any]) -> list[str]:
    """Returns the fewest tokens that a mark can cache (0 if it takes none), and 1 if it has OpenAI's flex tier."""
    provider, minimum = entry["litellm_provider"], 0
    if provider == "anthropic":
        minimum = int(entry.get("prompt_cache_min_tokens", 0))
    elif provider == "openai" and entry.get(COLUMNS["cache_write"]):
        minimum = OPENAI_CACHE_MINIMUM
    flex = provider == "openai" and "input_cost_per_token_flex" in entry
    return [str(minimum), str(int(flex))]


def extract(table: dict[str, Any], today: str) -> dict[str, list[str]]:
    """Returns the dollars a million tokens of each chat model that has a price and has not been retired."""
    prices = {}
    # A name with its provider's prefix sorts last and so wins: the bare one may be another cloud's.
    for key in sorted(table, key=lambda key: "/" in key):
        entry = table[key]
        provider = entry.get("litellm_provider")
        offered = provider in PROVIDERS and entry.get("mode") == "chat" and entry.get("output_cost_per_token")
        retired = entry.get("deprecation_date", "9999") <= today
        if offered and not retired and not any(part in key for part in NOT_WANTED):
            name = key.removeprefix(f"{provider}/")
            prices[name] = [f"{entry.get(field, 0) * 1e6:.6g}" for field in COLUMNS.values()] + discounts(entry)
    for name, twin in SAME_PRICE.items():
        if name not in prices and twin in prices:
            prices[name] = prices[twin]
    return prices


def main(path: str) -> None:
    version, table = download()
    today = datetime.date.today().isoformat()
    with pathlib.Path(path).open("w", encoding="utf-8", newline="") as file:
        file.write(f"# Generated on {today} by tools/prices.py. Do not edit.\n")
        file.write(f"# From the table of LiteLLM {version}, copyright (c) 2023 Berri AI, under the MIT licence.\n")
        file.write(f"# model,{','.join(COLUMNS)},cache_minimum,flex\n")
        file.write("# Prices are US dollars a million tokens, the minimum is in tokens, and 0 is none.\n")
        rows = sorted([name, *amounts] for name, amounts in extract(table, today).items())
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    main(sys.argv[1])
