# Stands in for a program that has several texts, and runs the one that the environment names.


def casewright_text() -> bytes:
    import os

    name = "casewright-variant-" + os.environ.get("CASEWRIGHT_VARIANT", "0")
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as source:
        return source.read()


exec(compile(casewright_text(), __file__, "exec"))  # noqa: S102 - running the program is the job
