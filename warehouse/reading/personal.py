"""What an ID number, a phone number, an e-mail address and a Chinese name look like."""

import re

ID_NUMBER = r"[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]"
_PHONE = r"(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|0\d{2,3}-\d{7,8}"
_EMAIL = r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+"
PERSONAL = f"{_EMAIL}|{ID_NUMBER}|{_PHONE}"
WITHIN_TEXT = rf"(^|[^\d.]|\D\.)(?:{PERSONAL})($|\D)"
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢"
    "姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤"
)


def is_like_a_name(value: str) -> bool:
    return 2 <= len(value) <= 3 and value[0] in _SURNAMES and value[-1] not in "省市县区州镇族"


def masked(text: str) -> str:
    """For logs, where even a mistyped ID number is too much."""
    return re.sub(
        rf"\d{{15,}}[Xx]?|(?<!\d)(?<!\d\.)(?:{PERSONAL})(?!\d)", "***", text, flags=re.ASCII
    )
