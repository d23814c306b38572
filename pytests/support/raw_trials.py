"""One awkward schema of raw tables, in SQL that DuckDB and Postgres share. An event's id says what it is there for."""

from datetime import datetime

_TEN = 1740823200  # 2025-03-01 10:00:00 UTC
_LOADED = "timestamp '2025-03-01 10:05:00'"

# Each load time as text, and as UTC. None stands for one that cannot be believed.
LOAD_TIMES = {
    "2025-03-01": datetime(2025, 3, 1),
    "2025-03-01-10": datetime(2025, 3, 1, 10),
    " 2025-03-01 10:01": datetime(2025, 3, 1, 10, 1),
    "2025-03-01T10:02:00.5Z": datetime(2025, 3, 1, 10, 2, 0, 500000),
    "2025-03-01T12:10:00+02:00": datetime(2025, 3, 1, 10, 10),
    "2025-03-01 10:00:00.000 -0800": datetime(2025, 3, 1, 18),
    "2025-03-01 10:00:00 UTC": datetime(2025, 3, 1, 10),
    "2025-03-01 10:00:00 America/New_York": datetime(2025, 3, 1, 15),
    "2025-03-01 10:00:00 Mars/Olympus": None,
    "2025-02-30 10:00:00": None,
    "2025-03-01 25:00:00": None,
    "1970-01-01 00:00:00": None,
    "9999-12-31": None,
    "infinity": None,
    "yesterday": None,
}


def _one(table: str, event_id: str = "", more: str = f"{_LOADED} as loaded_at", user: str = "ann") -> str:
    columns = f"'{event_id or table}' as id, '{user}' as user_id, {_TEN} as time, {more}"
    return f'create table raw."{table}" as select {columns};'


FIRST_LOAD = f"""
    create schema if not exists raw;

    create table raw.users_campaigns_conversion as select
        'v1' as id, '007' as user_id, {_TEN}::float8 as time, 2::float8 as conversion_behavior_index,
        {_LOADED} as loaded_at;
    create table raw.users_behaviors_customevent (
        id text, user_id text, time bigint, name text, properties json, loaded_at timestamp
    );
    insert into raw.users_behaviors_customevent values
        ('c1', '007', {_TEN}, 'object', '{{"page": "home"}}', '2025-03-01 10:05:00'),
        ('c2', '007', {_TEN}, 'quoted', '"{{\\"page\\": \\"home\\"}}"', '2025-03-01 10:06:00'),
        ('c2', '007', {_TEN}, 'quoted', null, '2025-03-01 10:07:00'),
        ('c3', '007', {_TEN}, 'untimed', 'null', null),
        (null, '007', {_TEN}, 'no id', null, '2025-03-01 10:08:00');
    create table raw.users_behaviors_location as select
        'endless' as id, 'ann' as user_id, timestamptz 'infinity' as time, {_LOADED} as loaded_at;

    create table raw."USERS_MESSAGES_EMAIL_SEND_SHARED_ALL" (
        "ID" text, "USER_ID" text, "TIME" numeric(38, 0), "CAMPAIGN_ID" text, "CAMPAIGN_API_ID" text,
        "CAMPAIGN_NAME" text, "SF_CREATED_AT" timestamp
    );
    insert into raw."USERS_MESSAGES_EMAIL_SEND_SHARED_ALL" values
        ('shared-old', 'ann', {_TEN - 86400}, 'internal', 'spring', null, '2025-02-28 10:00:00'),
        ('shared-new', 'ann', {_TEN}, 'internal', 'spring', null, {_LOADED}),
        ('shared-named', 'ann', {_TEN}, 'internal', 'spring', 'Its own', {_LOADED});
    create view raw."USERS_MESSAGES_EMAIL_SEND_SHARED" as
        select * from raw."USERS_MESSAGES_EMAIL_SEND_SHARED_ALL" where "TIME" >= {_TEN};
    create table raw.changelogs_campaign_shared (id text, time bigint, app_group_id text, api_id text, name text);
    insert into raw.changelogs_campaign_shared values
        ('internal', {_TEN - 60}, 'shop', 'spring', 'Spring draft'),
        ('internal', {_TEN}, 'shop', 'spring', 'Spring offer'),
        ('internal', {_TEN}, 'shop', 'spring', 'Spring offer'),
        ('internal', {_TEN + 60}, 'shop', 'spring', 'Spring archive');
    {_one("USERS_BEHAVIORS_GEOFENCE_DATAEVENT_SHARED", "fence", f"'enter' as event_type, {_LOADED} as sf_created_at")}
    {_one("USERS_PROFILE_UPDATE_SHARED", "update", f"'Asia/Tokyo' as time_zone, {_LOADED} as sf_created_at", "zoned")}
    {_one("users_messages_landing_page_form_submission", "landing")}

    {_one("users_messages_email_send_backup")}
    {_one("braze_users_messages_email_open")}
    {_one("email_send")}
    {_one("users_messages_webhook_send")}
    {_one("events_tmp")}
    {_one("acme_users_messages_email_delivery", "prefixed")}
    {_one("texts", "mapped")}
    {_one("users_messages_pigeon_send", "novel")}
    create table raw.users_yesterday as select 'users_yesterday' as id, 'ann@example.com' as email;
    create table raw.users_behaviors_uninstall as select 'users_behaviors_uninstall' as id;
    create table raw.notes as select 'notes' as id;
    create table raw."Bob's ""own"" table" as select 1 as id;

    create table raw.users_campaigns_enrollincontrol as
        select loaded_at as id, 'ann' as user_id, {_TEN} as time, loaded_at
        from (values {", ".join(f"('{text}')" for text in LOAD_TIMES)}) as times (loaded_at);
    create table raw.users_canvas_entry (id text, user_id text, time bigint, loaded_at timestamptz);
    insert into raw.users_canvas_entry values
        ('infinite', 'ann', {_TEN}, 'infinity'), ('distant', 'ann', {_TEN}, '9999-12-31');
    {_one("users_messages_email_click", "partitioned", "'2025-03-01-11' as date")}
    {_one("users_messages_email_bounce", "misspelt", "'1 March, at ten' as loaded_at")}
    create table raw.users_messages_pushnotification_send (id text, user_id text, time integer);
    insert into raw.users_messages_pushnotification_send values
        ('untimed-past', 'ann', {_TEN}), ('untimed-future', 'ann', {_TEN + 9 * 86400});
"""

_PURCHASE = """
    'p1' as id, 12345::float8 as user_id, timestamptz '2025-03-01 12:00:00+02' as time,
    19999.99::real::float8 as price, 'USD' as currency, 'users.behaviors.Purchase' as event_type,
    timestamptz '2025-03-01 23:30:00-01' as loaded_at
"""

OWN_TYPES = {
    "duckdb": f"""
        create table raw."Users.Behaviors.Purchase" as
        select {_PURCHASE}, {{'size': 3}}::variant as properties, {{'a': [1, 2]}} as novelty;
        create table main.renamed (old_name text);
        create view raw.broken as select old_name from main.renamed;
        alter table main.renamed rename old_name to new_name
    """,
    "postgres": f"""
        create type raw.novelty as (a integer[]);
        create materialized view raw."Users.Behaviors.Purchase" as
        select {_PURCHASE}, json '{{"size\\u0000\\ud83d": 3}}' as properties, row(array[1, 2])::raw.novelty as novelty
    """,
}

SECOND_LOAD = f"""
    insert into raw.users_behaviors_customevent values
        ('c4', '007', {_TEN}, 'late', null, '2025-03-01 10:01:00'), ('c5', '007', {_TEN}, 'untimed', null, null);
    insert into raw.users_messages_pushnotification_send values ('untimed-late', 'ann', {_TEN});
    update raw.users_messages_email_bounce set loaded_at = '2025-03-01 10:00:00'
"""
