def test_tally(tally):
    counts = tally(["a", "b", "a"])
    assert counts == {"a": 2, "b": 1}, f"a twice and b once gave {counts}"  # canary-test
    print("tally passed")
