"""Prints the two sources of model data as JSON. Arguments: LiteLLM's wheel, and a folder with genai-prices installed."""

import json
import sys
import zipfile
from datetime import UTC, datetime, timedelta
from importlib.metadata import distribution

wheel = zipfile.ZipFile(sys.argv[1])
sys.path.insert(0, sys.argv[2])

from genai_prices.data import providers

# LiteLLM is only unpacked, never installed or run.
entries = json.loads(wheel.read("litellm/model_prices_and_context_window_backup.json"))
licence = next(name for name in wheel.namelist() if ".dist-info/" in name and name.endswith("/LICENSE"))
genai = distribution("genai-prices")


def rates(model, at):
    prices = model.get_prices(at)

    def rate(name):
        price = getattr(prices, name, None)
        return None if price is None else float(getattr(price, "base", price))

    return {
        "input": rate("input_mtok"),
        "cached": rate("cache_read_mtok"),
        "output": rate("output_mtok"),
        "isTiered": hasattr(getattr(prices, "input_mtok", None), "base"),
    }


def facts(model):
    # An hour at which DeepSeek asks its full price.
    today = datetime.now(UTC).replace(hour=2)
    former = rates(model, today - timedelta(days=14))
    return {"contextWindow": model.context_window, "formerInput": former["input"], **rates(model, today)}


def models_of(provider):
    """Its own ids, and those of LiteLLM's that it recognises."""
    found = {model.id: {**facts(model), "isListed": True} for model in provider.models}
    for name in {key.split("/", 1)[-1] for key in entries} - found.keys():
        model = next((model for model in provider.models if model.is_match(name)), None)
        if model:
            found[name] = facts(model)
    return {name: {key: value for key, value in row.items() if value is not None} for name, row in found.items()}


json.dump(
    {
        "litellm": {
            "version": licence.split(".dist-info")[0].split("-")[1],
            "licence": wheel.read(licence).decode(),
            "entries": entries,
        },
        "genaiPrices": {
            "version": genai.version,
            "licence": genai.read_text("licenses/LICENSE"),
            "providers": {provider.id: models_of(provider) for provider in providers if provider.id in sys.argv[3:]},
        },
    },
    sys.stdout,
)
