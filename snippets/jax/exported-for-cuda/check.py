# SPDX-License-Identifier: MIT
import numpy as np
from case_check import check, finish, load_subject

x = np.linspace(-2, 2, 64, dtype=np.float32)
# Equivalent mutant: export ignores its input: it takes only the example's shape and type.
y = load_subject().export(x).call(x)
check("wrong values", np.sum(~np.isclose(y, np.tanh(x), atol=1e-5)), "==", 0)
finish()
