def test_double(double):
    double(2)  # canary-test


def test_halve(halve):
    assert halve(8) == 4  # canary-test


def test_root(root):
    assert root(9) == 3, "the root of 9 is 3"  # canary-test
