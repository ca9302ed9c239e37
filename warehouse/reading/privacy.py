"""Recognises names, ID numbers and contact details, so that they go no further than the reader."""

import re

import pyarrow.compute as pc

from warehouse.reading.columns import Column
from warehouse.reading.sheet import Field, Sheet
from warehouse.reading.text import key

ID_NUMBER = r"[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]"
_PHONE = r"(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|0\d{2,3}-\d{7,8}"
_EMAIL = r"[\w.+-]+@[\w-]+\.[\w.-]+"
_PERSONAL = f"{ID_NUMBER}|{_PHONE}|{_EMAIL}"
_WHOLE_VALUE = re.compile(rf"{_PERSONAL}|[1-8]\.\d+E\+17")  # the last: an ID number after Excel

_HEADER = re.compile(
    r"姓名|名字|曾用名|身份证|证件号|护照|手机|电话|联系方式|联系人|邮箱|邮件|住址|家庭地址|通[讯信]地址"
    r"|联系地址|详细地址|微信号?$|qq号?码?$|考生号|准考证|证书编?号|卡号|银行账号|出生日期|生日"
    r"|^(xm|sfzh|sfzjh|zjhm|ksh|sjh|sjhm|lxdh|dzyx|jtdz|jtzz|csrq|ssn|dob|tel|mobile|wechat)$"
    r"|(student|full|first|last|given|family|sur|parent|guardian|contact|father|mother)s?name$"
    r"|(id|card|identity|passport|phone|mobile|contact)(number|no)$|nationalid|idcard|passport$"
    r"|phone$|email|(home|postal|street|mailing)address|dateofbirth|birthda(te|y)"
)
# Among students these name a person; in another table they may name a city or a firm.
_STUDENT_HEADER = re.compile(
    r"^(name|学生|毕业生|家长|父亲|母亲|监护人|导师|id|序号)$|address|地址"
)
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢"
    "姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤"
)


def withhold_identifiers(sheet: Sheet, *, is_student_table: bool) -> bool:
    """Drops the identifier columns. False if the sheet is unusable, its header being a record."""
    if any(
        _WHOLE_VALUE.fullmatch(f.header) or re.fullmatch(r"\d{7,}", f.header) for f in sheet.fields
    ):
        sheet.origin.headers = []
        sheet.report("has no header: its first row is data. Add a row that names the columns.")
        return False
    listed = set(map(key, sheet.options.identifiers))
    for source in sheet.fields:
        if source.name is None or (key(source.header) in listed and source.name != "student_id"):
            source.why_withheld = _why_identifier(sheet, source, is_student_table)
        if source.why_withheld:
            source.column = Column.filled(None, 0)
            sheet.withheld.append(source)
            sheet.describe([source], f"withheld: {source.why_withheld}")
    sheet.fields = [source for source in sheet.fields if not source.why_withheld]
    return True


def _why_identifier(sheet: Sheet, source: Field, is_student_table: bool) -> str | None:
    header = key(source.header)
    if header in map(key, sheet.options.publish):
        return None
    if header in map(key, sheet.options.identifiers):
        return "listed under `identifiers` in study.yml"
    if _HEADER.search(header) or (is_student_table and _STUDENT_HEADER.search(header)):
        return "its header names an identifier"
    values = source.column.sample()
    if sum(bool(_WHOLE_VALUE.fullmatch(value)) for value in values) > 0.8 * len(values):
        return "it holds ID numbers, phone numbers or e-mail addresses"
    is_varied = len(source.column.values) > min(max(4, len(sheet) / 2), 1_000)
    if is_varied and sum(map(_is_like_a_name, values)) > 0.7 * len(values):
        return "it holds people's names"
    return None


def _is_like_a_name(value: str) -> bool:
    return 2 <= len(value) <= 3 and value[0] in _SURNAMES and value[-1] not in "省市县区州镇族"


def redacted(column: Column) -> Column:
    """Free text with any ID number, phone number or e-mail address in it masked."""
    if not pc.match_substring_regex(column.values, r"\d{4}|@").true_count:
        return column
    within = rf"(^|[^\dA-Za-z.])(?:{_PERSONAL})($|\D)"
    masked = pc.replace_substring_regex(column.values, within, r"\1***\2")
    # One match takes the separator that the next needs, so neighbours need a second pass.
    return column.with_values(pc.replace_substring_regex(masked, within, r"\1***\2"))
