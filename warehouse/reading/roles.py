"""The role of each student column, as far as its header and form can tell."""

import re
from dataclasses import dataclass

from warehouse.reading.text import key

PLACES = ("home_region", "study_region", "work_region")
OUTCOMES = (
    "destination",
    "status_date",
    "work_region",
    "employer",
    "employer_type",
    "industry",
    "occupation",
    "salary",
    "major_match",
    "satisfaction",
)
_OUTCOME_HEADER = re.compile(
    r"^(升学|留学|深造|录取院校|签约|用人|派遣|报到|档案转|就业(?!指导|意向|意愿|能力|课程|培训|困难))"
    r"|^单位|去向|落实|是否(已)?(就业|升学|签约)|未就业|年薪|薪酬|薪资|月薪"
    r"|^(employer|employment|salary|annualsalary|startingsalary|destination|jobtitle|joboffer)"
)
_PROTECTED_HEADER = re.compile(
    r"性别|民族|困难|贫困|低保|建档立卡|城乡|户口|户籍性质|政治面貌|残疾|宗教|婚姻|国籍"
    r"|gender|^sex$|ethnic|^race$|minority|indigenous|disabilit|specialneeds|religio|marital"
    r"|na[tc]ionality|citizenship|hardship|difficulty|urbanrural|politicalstatus"
)


@dataclass(frozen=True)
class StudentColumn:
    """One row of `meta.student_columns`."""

    column_name: str
    header: str
    role: str
    data_type: str
    reason: str
    is_own: bool = False  # the user's own, and so not in a fixed place in the marts


def role_of(name: str) -> tuple[str, str]:
    """The role and reason for a column that is not an identifier."""
    if name in OUTCOMES or _OUTCOME_HEADER.search(key(name)):
        return "outcome", "known only after graduation"
    if _PROTECTED_HEADER.search(key(name)):
        return "protected", "a protected attribute"
    return "feature", "not an identifier, outcome or protected attribute by its name"
