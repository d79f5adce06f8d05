import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from events.log.canonical import canonical_bytes

LIMIT = 2**53 - 1
KEYS = st.text(st.characters(max_codepoint=127))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-LIMIT, LIMIT) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(VALUES)
def test_our_bytes_are_those_of_an_independent_rfc_8785_writer(value):
    assert canonical_bytes(value) == rfc8785.dumps(value)


@pytest.mark.parametrize("value", [{"a": 1.5}, {"a": [1, 2.0]}, {"a": 1e30}, {"é": 1}, {"a": LIMIT + 1}, {1: 1}])
def test_a_value_outside_the_limits_is_never_encoded(value):
    with pytest.raises(TypeError):
        canonical_bytes(value)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_fraction_is_refused_however_it_is_spelled_and_wherever_it_stands(number):
    for value in ({"a": number}, [number], [1, number], {"a": [{"b": number}]}):
        with pytest.raises(TypeError, match="fractions"):
            canonical_bytes(value)
