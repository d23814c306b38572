"""A database outlives its name and the release that built it."""

import shutil

import pytest
from support.commands import currents
from support.events import purchase

SCHEMA = {"CURRENTS_TARGET_SCHEMA": "braze"}
INTERNAL = "braze_braze_internal"

# Databases in use have these columns. Change this only with a new format_version() and a migration from format 2.
FORMAT_2 = {
    "stg_braze_event_store": {
        "INTEGER": "build_id conversion_behavior_index",
        "BIGINT": "file_number delivery_id time_ms",
        "VARCHAR": "outcome problem event_type event_id unusable_time user_id external_user_id app_id app_group_id "
        "session_id orphaned_by_id name properties product_id currency campaign_id campaign_name "
        "message_variation_id message_variation_name canvas_id canvas_name canvas_variation_id "
        "canvas_step_id dispatch_id machine_open channel subscription_status platform os_version "
        "device_model device_id email_address country language timezone custom_attributes "
        "suspected_bot_click_reason button_action_type subscription_group_id order_key order_currency "
        "fields",
        "TIMESTAMP": "event_timestamp delivered_at create_timestamp known_at loaded_at",
        "BOOLEAN": "has_bad_json is_blanked in_control_group is_suspected_bot_click",
        "DOUBLE": "duration",
        "DECIMAL(18,6)": "order_total",
    },
    "int_braze_erased_profiles": {
        "VARCHAR": "user_id external_id_hash",
        "INTEGER": "build_id",
    },
    "int_braze_applied_merges": {
        "VARCHAR": "user_id orphaned_by_id",
        "TIMESTAMP": "found_at",
    },
    "braze_runs": {
        "INTEGER": "build_id",
        "VARCHAR": "invocation_id source_kind settings",
        "TIMESTAMP": "started_at as_of",
        "BOOLEAN": "is_clock_given",
        "DATE": "open_from restate_from first_day",
    },
    "braze_builds": {
        "INTEGER": "build_id format_version",
        "VARCHAR": "source_kind settings silent_feed",
        "TIMESTAMP": "built_at as_of resent_at silent_since",
        "DATE": "first_date open_from restated_from changed_from inputs_changed_from merges_changed_from late_from",
        "BIGINT": "stored_count late_count",
    },
    "braze_files": {
        "INTEGER": "build_id",
        "BIGINT": "file_number row_count",
        "VARCHAR": "feed file_path file_version event_type error",
        "TIMESTAMP": "delivered_at",
        "BOOLEAN": "is_unreachable",
    },
    "braze_days": {
        "INTEGER": "build_id",
        "DATE": "day",
        "TIMESTAMP": "closed_at",
        "VARCHAR": "closed_by",
        "BIGINT": "row_count excluded_count checksum hash_probe",
    },
    "braze_seals": {
        "DATE": "day",
        "BIGINT": "row_count checksum hash_probe",
        "TIMESTAMP": "changed_at",
    },
    "braze_model_progress": {
        "VARCHAR": "node_id definition settings details",
        "TIMESTAMP": "noted_at",
        "INTEGER": "build_id",
        "DATE": "kept_from",
        "BOOLEAN": "has_passed",
    },
    "stg_braze_inputs": {
        "VARCHAR": "row_key input user_id orphaned_by_id external_id_hash app_group_id currency kind value note",
        "TIMESTAMP": "merged_at",
        "DATE": "rate_date figure_date",
        "DECIMAL(19,12)": "rate",
        "BIGINT": "sessions purchases line",
        "INTEGER": "added_build_id removed_build_id",
    },
    "stg_braze_excluded_events": {
        "VARCHAR": "exclusion_key profile_id",
        "INTEGER": "build_id changed_build_id",
        "BIGINT": "delivery_id",
        "BOOLEAN": "is_excluded",
        "TIMESTAMP": "changed_at",
    },
    "stg_braze_matched_ids": {
        "VARCHAR": "external_id_hash user_id",
    },
    "stg_braze_past_owners": {
        "VARCHAR": "user_id customer_id",
    },
    "stg_braze_seen_profiles": {
        "VARCHAR": "user_id app_group_id",
        "INTEGER": "build_id",
    },
}


@pytest.fixture(scope="module")
def built(shared_warehouse):
    """Its file and its schema have one name, which DuckDB finds ambiguous."""
    warehouse = shared_warehouse()
    warehouse.database = warehouse.folder / "braze.duckdb"
    warehouse.export.write(purchase("a", "2025-03-01", 1.0, external_user_id="ann"))
    warehouse.build("2025-03-02", env=SCHEMA)
    return warehouse


@pytest.mark.parametrize("table", FORMAT_2)
def test_format_2(built, table):
    assert built.rows(f"select distinct format_version from {INTERNAL}.braze_builds") == [{"format_version": 2}]
    found = {row["column_name"]: row["column_type"] for row in built.rows(f"describe {INTERNAL}.{table}")}
    assert found == {column: kind for kind, columns in FORMAT_2[table].items() for column in columns.split()}


def test_every_command_works_where_the_schema_has_the_name_of_the_file(built, tmp_path):
    database = ("--database", shutil.copy(built.database, tmp_path))
    assert "Published" in currents("publish", *database)
    assert "Published" in currents("publish", *database)
    assert "1 profiles, 0 activations, 0 engagements, 1 conversions" in currents(
        "export", "--to", tmp_path / "out", *database
    )
    assert "Wrote" in currents("report", "--to", tmp_path / "report.html", *database)
    assert "Wrote" in currents("subject", "ann", "--to", tmp_path / "ann", *database)
    assert "Compacted" in currents("compact", *database)


def test_a_renamed_and_compacted_copy_can_be_built_on(built, warehouse):
    warehouse.database = warehouse.folder / "back-up 2025.duckdb"
    shutil.copyfile(built.database, warehouse.database)
    currents("compact", "--database", warehouse.database)
    warehouse.export.write(purchase("a", "2025-03-02", 2.0))
    warehouse.build("2025-03-03", env=SCHEMA)
    assert [row["revenue_lifetime"] for row in warehouse.marts("braze")["snapshot_braze_customers"]] == [1, 3]


def test_a_newer_format_is_refused_untouched(built, warehouse):
    warehouse.database = shutil.copyfile(built.database, warehouse.folder / built.database.name)
    warehouse.execute(f"update {INTERNAL}.braze_builds set format_version = 99")
    assert "stored format 99" in warehouse.build("2025-03-03", "--full-refresh", env=SCHEMA, expect_ok=False).output
    assert warehouse.marts("braze.braze") == built.marts("braze.braze")
    assert len(warehouse.rows(f"from {INTERNAL}.braze_runs")) == 1


def test_the_commands_find_the_file_that_the_dbt_profile_names(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOLDER", str(built.folder))
    (tmp_path / "dbt_project.yml").write_text("profile: shop\n")
    (tmp_path / "profiles.yml").write_text("""
        shop:
          target: "{{ env_var('STAGE', 'dev') }}"
          outputs:
            dev: {type: duckdb, path: "{{ env_var('FOLDER') }}/braze.duckdb", token: "{{ env_var('NOT_NEEDED') }}"}
            unset: {type: duckdb, path: "{{ env_var('NOT_SET') }}"}
            server: {type: postgres}
    """)
    assert "1 profile" in currents("subject", "ann")
    for target, cause in {"unset": "NOT_SET is not set", "server": "not a DuckDB file", "typo": "no target"}.items():
        assert cause in currents("compact", "--target", target, ok=False)
