"""Movers' ratings of their new city, for an ordered logit like the clustering paper's."""

import numpy as np
import pandas as pd

from warehouse.demo import planted

RESPONDENTS = 3_000
CUTS = (-4.0, -2.6, -1.2, 0.4)


def simulate_survey(random: np.random.Generator) -> pd.DataFrame:
    """`income` is in thousands of yuan a month, and `rating` runs from 1 to 5."""
    survey = pd.DataFrame(
        {
            "respondent": np.arange(1, RESPONDENTS + 1),
            "age": random.integers(22, 46, RESPONDENTS),
            "income": random.lognormal(2, 0.45, RESPONDENTS).round(1),
            "weekly_hours": random.normal(46, 8, RESPONDENTS).round().astype(int),
            "children": random.binomial(2, 0.3, RESPONDENTS),
        }
    )
    comfort = sum(effect * survey[name] for name, effect in planted.SURVEY_EFFECTS.items())
    return survey.assign(rating=1 + np.digitize(comfort + random.logistic(size=RESPONDENTS), CUTS))
