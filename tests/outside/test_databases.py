import getpass
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from export_cases import check_new_columns, check_sql, sql_rows, sql_type
from export_kinds import export_cases

from binstudio.core.formulas.sql import to_sql

pytestmark = pytest.mark.parametrize(("transform", "new"), list(export_cases()))


@pytest.fixture(scope="module")
def postgres():
    """A server of its own, on a socket in a temporary folder."""
    import psycopg

    programs = Path(
        shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    ).parent
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-locale")
        run("pg_ctl", "-l", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses=''", "start")
        try:
            with psycopg.connect(
                host=folder, user="tester", dbname="postgres", autocommit=True
            ) as link:
                yield link
        finally:
            run("pg_ctl", "stop")


@pytest.fixture(scope="module")
def mariadb():
    import pymysql

    with tempfile.TemporaryDirectory() as folder:
        options = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}"]
        subprocess.run(["mariadb-install-db", *options], check=True, capture_output=True)
        socket, program = Path(folder) / "socket", shutil.which("mariadbd") or "/usr/sbin/mariadbd"
        options += [f"--socket={socket}", "--skip-networking", "--skip-grant-tables"]
        with subprocess.Popen([program, *options, "--character-set-server=utf8mb4"]) as server:
            try:
                while not socket.exists() and server.poll() is None:
                    time.sleep(0.1)
                with pymysql.connect(
                    unix_socket=str(socket), database="test", sql_mode="ANSI_QUOTES"
                ) as link:
                    yield link
            finally:
                server.terminate()


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    from pyspark.sql import SparkSession

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    session = builder.config(
        "spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("spark"))
    ).getOrCreate()
    yield session
    session.stop()


def test_postgres(postgres, transform, new):
    check_sql(postgres, "postgres", transform, new, mark="%s")


def test_mariadb(mariadb, transform, new):
    check_sql(mariadb, "mysql", transform, new, mark="%s")


@pytest.mark.filterwarnings("ignore")
def test_spark(spark, transform, new):
    """It has no type for a time of day, which stays text."""
    types = [sql_type(column, "spark") for _, column in new.items()]
    rows = [[None if cell is None else str(cell) for cell in row] for row in sql_rows(new, "spark")]
    texts = spark.createDataFrame(rows, ", ".join(f"c{at} STRING" for at in range(len(types))))
    casts = (f"CAST(c{at} AS {'STRING' if t == 'TIME' else t})" for at, t in enumerate(types))
    texts.selectExpr(*casts).toDF(*new).createOrReplaceTempView("rows")
    result = spark.sql(to_sql(transform, "spark", "rows"))
    check_new_columns(result.columns, result.collect(), transform, new)
