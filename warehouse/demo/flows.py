"""Graduate counts by place of work, for one fictional institution in each province."""

import numpy as np
import pandas as pd

from warehouse.demo.economy import Economy

YEARS = 15
TYPICAL_STAYERS = 12_000


def simulate_flows(economy: Economy, random: np.random.Generator) -> pd.DataFrame:
    """Poisson counts around a gravity law: origin's size, destination's appeal and distance."""
    provinces = economy.provinces
    years = sorted(economy.pull)[-YEARS:]
    expected = np.stack([economy.pull[year] for year in years])
    expected *= TYPICAL_STAYERS * provinces["size"].to_numpy()[:, None] ** 0.5
    graduates = random.poisson(expected * random.gamma(400, 1 / 400, expected.shape))
    year, origin, destination = np.nonzero(graduates)
    names = provinces["name"].to_numpy()
    return pd.DataFrame(
        {
            "year": np.array(years)[year],
            "institution": provinces["short_name"].to_numpy()[origin] + "示例大学",
            "study_region": names[origin],
            "work_region": names[destination],
            "graduates": graduates[year, origin, destination],
        }
    )
