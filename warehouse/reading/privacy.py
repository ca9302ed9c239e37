"""Recognises names, ID numbers and contact details, so that they go no further than the reader."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from warehouse.reading.columns import Column, flags
from warehouse.reading.personal import PERSONAL, WITHIN_TEXT, is_like_a_name
from warehouse.reading.sheet import Field, Sheet
from warehouse.reading.text import key

_WHOLE_VALUE = re.compile(rf"{PERSONAL}|[1-8]\.\d+E\+17")  # the last: an ID number after Excel
_NAME_HEADER = re.compile(
    r"姓名|名字|曾用名|^(xm|name|学生|毕业生)$"
    r"|(student|full|first|last|given|family|sur|parent|guardian|contact|father|mother)s?name$"
)
# These are identifiers in any table; 移动电话用户 is an indicator.
_SURE_HEADER = re.compile(
    r"姓名|身份[证證]|手机号|联系(电话|方式|人)|(填[报表]|负责|经办|审核|推荐)人$"
)
_HEADER = re.compile(
    r"名字|曾用名|证件号|护照|手机(?!使用|依赖)|电话|邮箱|邮件|住址|家庭地址|通[讯信]地址|学籍号"
    r"|联系地址|详细地址|微信号?$|qq号?码?$|考生号|准考证|证书编?号|卡号|银行账号|出生日期|生日"
    r"|^(xm|sfzh|sfzjh|zjhm|ksh|sjh|sjhm|lxdh|dzyx|jtdz|jtzz|csrq|ssn|dob|tel|mobile|wechat)$"
    r"|(student|full|first|last|given|family|sur|parent|guardian|contact|father|mother)s?name$"
    r"|(id|card|identity|passport|phone|mobile|contact)(number|no)$|nationalid|idcard|passport$"
    r"|phone$|email|(home|postal|street|mailing)address|dateofbirth|birthda(te|y)|来自ip"
)
# Among students these name a person; in another table they may name a city or a firm.
_STUDENT_HEADER = re.compile(
    r"^((english|chinese|real|nick|user)?name(zh|cn|en)?|student|学生|毕业生|英文名|拼音|昵称)$"
    r"|^(家长|父亲|母亲|监护人|导师|指导[教老]师|id|序号)$|addr|地址"
)
_HOLDS_NAMES = "it holds people's names"
_HOUSE_NUMBER = r"\d+ ?[号室栋幢组]"
_STREET = re.compile(f"([路街巷村道弄]|小区|花园).{{0,30}}?{_HOUSE_NUMBER}")
_BEFORE_STREET = r"(?:.{2,8}?(?:省|自治区))?.{1,12}?(?:市|自治州|地区|盟|县)(?:.{1,6}?[区县旗市])?"


def is_record(sheet: Sheet) -> bool:
    """Whether the header is a person's row, or a line that was never split into columns."""
    cells = [part for source in sheet.fields for part in source.parts]
    if any(map(_WHOLE_VALUE.fullmatch, cells)):
        return True
    if sheet.named("student_id"):
        return False
    is_known = any(source.name for source in sheet.fields)
    if sheet.origin.input != "extra" and not is_known:
        looks_like_data = r"[A-Za-z]?\d{4,}.*|[\d.]+|男|女"
        return len(cells) == 1 or any(re.fullmatch(looks_like_data, cell) for cell in cells)
    return any(re.fullmatch(r"[A-Za-z]?\d{7,}", cell) for cell in cells[:3])


def is_identifier_header(header: str) -> bool:
    return any(pattern.search(key(header)) for pattern in (_SURE_HEADER, _HEADER, _NAME_HEADER))


def why_identifier(sheet: Sheet, source: Field, is_personal: bool, of_students: bool) -> str | None:
    """`is_personal`: the table may be of people. `of_students`: it is."""
    patterns = (_SURE_HEADER, _HEADER, _STUDENT_HEADER)[: 1 + is_personal + of_students]
    if any(pattern.search(key(source.header)) for pattern in patterns):
        return "its header names an identifier"
    values = source.column.sample() if is_personal else []
    personal = sum(bool(_WHOLE_VALUE.fullmatch(value)) for value in values)
    if personal > (0.2 if of_students else 0.8) * len(values):
        return "it holds ID numbers, phone numbers or e-mail addresses"
    streets = sum(bool(_STREET.search(value)) for value in values)
    if of_students and streets > len(values) / 2:
        return "it holds street addresses"
    is_varied = len(source.column.values) > min(max(2, len(sheet) / 2), 1_000)
    if is_varied and sum(map(is_like_a_name, values)) > 0.7 * len(values):
        return _HOLDS_NAMES
    return None


def redacted(column: Column) -> Column:
    """Free text with any ID number, phone number or e-mail address in it masked."""
    if not pc.match_substring_regex(column.values, r"\d{4}[ -]?\d{3}|@").true_count:
        return column
    once = pc.replace_substring_regex(column.values, WITHIN_TEXT, r"\1***\2")
    # One match takes the separator that the next needs, so neighbours need a second pass.
    return column.with_values(pc.replace_substring_regex(once, WITHIN_TEXT, r"\1***\2"))


def without_streets(column: Column) -> Column:
    """An address as far as its county, which is all that a region needs."""
    street = f"^({_BEFORE_STREET}).*{_HOUSE_NUMBER}.*$"
    return redacted(column.with_values(pc.replace_substring_regex(column.values, street, r"\1")))


def without_own_names(column: Column, withheld: Sequence[Field]) -> Column:
    """Masks a student's name in their own row, as in the employer 张三工作室."""
    names = [
        f for f in withheld if _NAME_HEADER.search(key(f.header)) or f.why_withheld == _HOLDS_NAMES
    ]
    is_text = flags(pc.match_substring_regex(column.values, r"\pL\pL"))
    if not names or not is_text.any():
        return column
    # A value with someone's name in it is theirs alone, so one row of each value is enough.
    rows = np.zeros(len(column.values), np.int64)
    rows[column.codes] = np.arange(len(column))
    texts = column.values.filter(is_text).to_pylist()
    for source in names:
        owners = source.peek(rows[is_text]).plain().to_pylist()
        texts = [
            text.replace(name, "***") if name and len(name) > 1 else text
            for text, name in zip(texts, owners, strict=True)
        ]
    return column.with_values(
        pc.replace_with_mask(column.values, is_text, pa.array(texts, "string"))
    )
