"""Just past each documented limit of the linear models and networks, a command names it."""

import pytest

import mlcalc


def powers(count, power):
    return "+".join(f"w{j}^{power}" for j in range(count))


def wide(features):
    return [[(i * j * j + j) % 7 + i for j in range(features)] + [i % 2] for i in range(3)]


def one_unit(inputs, **more):
    layers = [{"weights": [[0]] * inputs}]
    return {"input": [1] * inputs, "layers": layers, "target": 1, "lr": 1, "steps": 10_000, **more}


@pytest.mark.parametrize(
    ("command", "inputs", "limit"),
    [
        ("gradstep", {"function": powers(51, 2)}, "50"),
        ("gradstep", {"function": "w^1001"}, "1,000"),
        ("gradstep", {"function": "(w+1)" * 21}, "20 factors"),
        ("gradstep", {"data": wide(50), "optimizer": "newton"}, "50 weights"),
        ("gradstep", {"data": wide(1001), "lr": 1}, "1,000 weights"),
        ("learning-rate", {"function": "sin(" * 9 + "w" + ")" * 9}, "8 deep"),
        ("learning-rate", {"data": wide(50)}, "50 weights"),
        ("learning-rate", {"function": powers(11, 4)}, "10 variables"),
        ("regress", {"data": wide(1001)}, "1,000 weights"),
        ("logistic", {"weights": [1] * 1002, "query": [1] * 1001}, "1,000 weights"),
        ("logistic", {"weights": "1e100,1", "data": "1,0; 2,1; 3,1"}, "1e100"),
        ("multiclass", {"weights": [[1] * 1002] * 2, "query": [1] * 1001}, "1,000 weights"),
        ("perceptron", {"gate": "or", "weights": "1e100,1,1"}, "1e100"),
        ("perceptron", {"data": [[1, 1], [1, -1]] * 500, "epochs": 101}, "100,000 updates"),
        ("logic", {"expression": " AND ".join("abcdefghi")}, "8 variables"),
        ("network", {"input": 1, "layers": ["weights=1"] * 1001}, "1,000 layers"),
        ("network", one_unit(101), "1,000,000 updates"),
        ("network", one_unit(16, round_steps=3), "150,000 updates"),
        ("conv-shape", {"input": 8, "layers": ["relu"] * 1001}, "1,000 layers"),
        ("conv-shape", {"input": 10**9 + 1, "kernel": 1}, "1,000,000,000"),
        ("convolve", {"input": "1,2; 3,4", "kernel": "1", "padding": 273}, "300,000"),
        ("convolve", {"input": "1,2; 3,4", "kernel": [[1] * 6] * 6, "padding": 270}, "10,000,000"),
    ],
)
def test_it_is_refused(command, inputs, limit):
    with pytest.raises(mlcalc.InputError, match=f"limit of {limit}"):
        mlcalc.solve(command, **inputs)
