"""Made-up indicators for the real provinces, and the pull that each has on graduates."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from warehouse.demo import planted
from warehouse.workspace import PROJECT

YEARS = 28  # the Levin-Lin-Chu test needs 25 periods after lags
EARTH_RADIUS_KM = 6371.0
# Staying is as easy as moving this far.
HOME_DISTANCE_KM = 35.0

# Typical latest value, then elasticities to a province's size and to its income.
_INDICATORS = {
    "avg_wage": (80_000, 0, 0.8),
    "house_price_residential": (8_700, 0, 1.1),
    "unemployment_rate": (3.2, 0, -0.1),
    "industrial_rationalisation": (1.4, 0, 0.3),
    "industrial_advancement": (0.86, 0, 0.2),
    "fixed_asset_investment": (15_000, 1, 0.9),
    "fiscal_decentralisation": (6.1, -0.3, 0.2),
    "fdi_share": (0.02, 0, 0.4),
    "science_expenditure": (140, 1, 1.4),
    "universities": (90, 0.7, 0.2),
    "primary_schools": (6_000, 1, -0.5),
    "road_area_per_capita": (16, 0, 0.3),
    "health_beds": (27, 1, 0.4),
    "waste_treatment_capacity": (23_000, 1, 0.7),
    "broadband_users": (1_150, 1, 1.2),
    "performing_arts_groups": (480, 0.8, 0.6),
    "pension_insured": (1_350, 1, 0.6),
}
_COUNTS = ["universities", "primary_schools", "performing_arts_groups", "rd_fte"]


@dataclass(frozen=True)
class Economy:
    provinces: pd.DataFrame  # the seed's columns and `size`, which averages 1
    cities: pd.DataFrame  # `province` (row number), `address`, `weight` within the province
    indicators: pd.DataFrame
    pull: dict[int, np.ndarray]  # by year: origin by destination, in proportion to the flow


def simulate_economy(last_year: int, random: np.random.Generator) -> Economy:
    provinces, cities = _places()
    years = np.arange(last_year - YEARS + 1, last_year + 1)
    values = _indicators(provinces, random)
    indicators = pd.DataFrame(
        {"region": np.tile(provinces["name"], YEARS), "year": years.repeat(len(provinces))}
        | {name: value.ravel() for name, value in values.items()}
    ).round(4)
    indicators[_COUNTS] = indicators[_COUNTS].round().astype(int)

    nearness = (_distances_km(provinces) / HOME_DISTANCE_KM) ** planted.DISTANCE_DECAY
    income = values["gdp_per_capita"] / values["gdp_per_capita"][-1].mean()
    appeal = provinces["size"].to_numpy() ** 0.5 * income**planted.GDP_PER_CAPITA_ELASTICITY
    appeal *= random.lognormal(0, 0.03, appeal.shape)
    pull = {int(year): nearness * row for year, row in zip(years, appeal, strict=True)}
    return Economy(provinces, cities, indicators, pull)


def _places() -> tuple[pd.DataFrame, pd.DataFrame]:
    codes = {"region_id": str, "parent_id": str}
    provinces = pd.read_csv(PROJECT / "seeds" / "cn_provinces.csv", dtype=codes)
    cities = pd.read_csv(PROJECT / "seeds" / "cn_prefectures.csv", dtype=codes)
    cities = cities[cities["region_id"].str.endswith("00")].sort_values("region_id")
    province = pd.Index(provinces["region_id"]).get_indexer(cities["parent_id"])
    prefix = provinces["name"].to_numpy()[province]
    # Codes start at the capital, so the larger cities tend to come first.
    weight = (cities.groupby("parent_id").cumcount() + 1.0) ** -1.5
    cities = pd.DataFrame(
        {
            "province": province,
            "address": cities["name"].where(cities["name"] == prefix, prefix + cities["name"]),
            "weight": weight / weight.groupby(province).transform("sum"),
        }
    ).reset_index(drop=True)
    size = np.bincount(province).clip(min=7)
    return provinces.assign(size=size / size.mean()), cities


def _distances_km(provinces: pd.DataFrame) -> np.ndarray:
    latitude, longitude = np.radians(provinces[["latitude", "longitude"]].to_numpy()).T
    cosine = np.outer(np.sin(latitude), np.sin(latitude)) + np.outer(
        np.cos(latitude), np.cos(latitude)
    ) * np.cos(longitude[:, None] - longitude)
    return (EARTH_RADIUS_KM * np.arccos(cosine.clip(-1, 1))).clip(min=HOME_DISTANCE_KM)


def _indicators(provinces: pd.DataFrame, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Years by provinces. Log income is a random walk with drift, and the rest follow it."""
    shape = YEARS, len(provinces)

    def noise(between: float, within: float) -> np.ndarray:
        return random.normal(0, between, shape[1]) + random.normal(0, within, shape)

    size = provinces["size"].to_numpy()
    is_east = (provinces["region_group"] == "east").to_numpy()
    is_municipality = provinces["name"].str.endswith("市").to_numpy()
    growth = (0.05 + noise(0.008, 0.03)).cumsum(axis=0)
    log_income = growth - growth[-1] + 0.45 * is_east + 0.45 * is_municipality + noise(0.12, 0)
    income = np.exp(log_income - log_income[-1].mean())

    urbanisation = 1 / (1 + np.exp(-0.6 - 0.9 * np.log(income) + noise(0.1, 0.02)))
    urbanisation = urbanisation.round(4)  # as written, so that no row changes regime
    in_cluster = provinces["region_id"].isin(planted.HIGH_TECH_CLUSTER).to_numpy()
    high_tech = 0.12 * income**0.3 * np.exp(noise(0.15, 0.12))
    high_tech += planted.HIGH_TECH_CLUSTER_LIFT * in_cluster
    below, above = planted.HIGH_TECH_SLOPES
    slope = np.where(urbanisation < planted.URBANISATION_THRESHOLD, below, above)
    return {
        "gdp": 29_000 * size * income * np.exp(noise(0.1, 0.02)),
        "gdp_per_capita": 65_000 * income,
        "urbanisation_rate": urbanisation,
        "high_tech_share": high_tech,
        "rd_fte": 50_000 * size * np.exp(slope * high_tech + noise(0.4, 0.04)),
    } | {
        name: typical * size**on_size * income**on_income * np.exp(noise(0.2, 0.06))
        for name, (typical, on_size, on_income) in _INDICATORS.items()
    }
