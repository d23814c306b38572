"""A database outlives its name and the release that built it."""

import shutil

import pytest
from support.events import purchase

# Databases in use have these columns. Change this only with a new format_version() and a migration from format 1.
FORMAT_1 = {
    "stg_braze_event_store": {
        "INTEGER": "build_id conversion_behavior_index",
        "BIGINT": "file_number delivery_id time_ms",
        "VARCHAR": "outcome problem event_type event_id unusable_time user_id external_user_id app_id app_group_id "
        "session_id orphaned_by_id name properties product_id currency campaign_id campaign_name "
        "message_variation_id message_variation_name canvas_id canvas_name canvas_variation_id "
        "canvas_step_id dispatch_id machine_open channel subscription_status platform os_version "
        "device_model device_id email_address country language timezone custom_attributes order_currency "
        "fields",
        "TIMESTAMP": "event_timestamp delivered_at create_timestamp known_at",
        "BOOLEAN": "has_bad_json is_blanked in_control_group is_suspected_bot_click",
        "DOUBLE": "duration",
        "DECIMAL(18,6)": "order_total",
    },
    "int_braze_erased_profiles": {
        "VARCHAR": "user_id external_id_hash",
        "INTEGER": "build_id",
    },
    "braze_builds": {
        "INTEGER": "build_id format_version inputs_build_id",
        "VARCHAR": "source_kind settings silent_feed",
        "TIMESTAMP": "built_at as_of next_event_at silent_since",
        "DATE": "first_date open_from restated_from changed_from rates_changed_from late_from",
        "BOOLEAN": "is_redefined",
        "BIGINT": "stored_count late_count",
    },
    "braze_files": {
        "INTEGER": "build_id",
        "BIGINT": "file_number row_count",
        "VARCHAR": "feed file_path file_version event_type error",
        "TIMESTAMP": "delivered_at",
    },
    "braze_days": {
        "INTEGER": "build_id",
        "DATE": "day",
        "TIMESTAMP": "closed_at",
        "VARCHAR": "closed_by",
        "BIGINT": "row_count checksum hash_probe",
    },
    "braze_inputs": {
        "INTEGER": "build_id",
        "VARCHAR": "input user_id orphaned_by_id external_id_hash app_group_id currency",
        "BIGINT": "line sessions purchases",
        "TIMESTAMP": "merged_at",
        "DATE": "rate_date figure_date",
        "DECIMAL(19,12)": "rate",
    },
    "braze_progress": {
        "VARCHAR": "model_id definition",
        "BIGINT": "run_number",
        "INTEGER": "build_id",
        "DATE": "kept_from",
    },
    "braze_seals": {
        "DATE": "day",
        "BIGINT": "row_count checksum hash_probe",
    },
    "braze_checks": {
        "INTEGER": "build_id",
        "TIMESTAMP": "checked_at",
        "BOOLEAN": "has_passed",
    },
}


@pytest.fixture(scope="module")
def built(shared_warehouse):
    warehouse = shared_warehouse()
    warehouse.export.write(purchase("a", "2025-03-01", 1.0))
    warehouse.build("2025-03-02")
    return warehouse


@pytest.mark.parametrize("table", FORMAT_1)
def test_format_1(built, table):
    assert built.rows("select distinct format_version from main_braze_internal.braze_builds") == [{"format_version": 1}]
    found = {row["column_name"]: row["column_type"] for row in built.rows(f"describe main_braze_internal.{table}")}
    assert found == {column: kind for kind, columns in FORMAT_1[table].items() for column in columns.split()}


def test_a_renamed_copy_can_be_read_and_built_on(built, warehouse):
    warehouse.database = warehouse.folder / "back-up 2025.duckdb"
    shutil.copyfile(built.database, warehouse.database)
    assert warehouse.marts() == built.marts()

    warehouse.export.write(purchase("a", "2025-03-02", 2.0))
    warehouse.build("2025-03-03")
    assert [row["revenue_lifetime"] for row in warehouse.marts()["snapshot_braze_customers"]] == [1, 3]


def test_a_newer_format_is_refused_untouched(built, warehouse):
    shutil.copyfile(built.database, warehouse.database)
    warehouse.execute("update main_braze_internal.braze_builds set format_version = 99")
    assert "stored format 99" in warehouse.build("2025-03-03", "--full-refresh", expect_ok=False).output
    assert warehouse.marts() == built.marts()
    assert len(warehouse.rows("from main_braze_internal.braze_builds")) == 1
