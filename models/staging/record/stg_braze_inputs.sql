{{ config(meta={'strategy': 'keys', 'key': ['row_key'], 'is_record': true}, pre_hook='{{ braze_currents.refuse_changes_within_run() }}') }}
{%- set batch = braze_currents.batch() %}
{%- set content = [
    'input', 'user_id', 'orphaned_by_id', 'merged_at', 'external_id_hash', 'app_group_id', 'currency', 'rate_date', 'rate',
    'figure_date', 'sessions', 'purchases', 'kind', 'value',
] %}
{%- do ref('stg_braze_runs') %}

-- A row that is given twice counts once, on its first line.
with listed as (
    select
        given.row_key,
        {%- for column in content %}
        given.{{ column }},
        {%- endfor %}
        min(given.line) as line,
        min(given.note) as note
    from {{ ref('stg_braze_input_rows') }} as given
    group by
        {%- for column in content %}
        given.{{ column }},
        {%- endfor %}
        given.row_key
),

recorded as (
    {%- if batch.is_incremental %}
    select * from {{ this }} where removed_build_id is null
    {%- else %}
    select
        listed.*,
        0 as added_build_id
    from listed
    where false
    {%- endif %}
),

added_or_moved as (
    select
        listed.*,
        coalesce(recorded.added_build_id, {{ batch.build_id }}) as added_build_id,
        cast(null as integer) as removed_build_id,
        false as is_deleted
    from listed
    left join recorded on listed.row_key = recorded.row_key
    where
        recorded.row_key is null
        or listed.line is distinct from recorded.line
        or listed.note is distinct from recorded.note
),

-- Later models need to know which rates changed, and erasure who was ever merged with whom. Nothing else is kept.
removed as (
    select
        recorded.row_key,
        {%- for column in content %}
        recorded.{{ column }},
        {%- endfor %}
        recorded.line,
        recorded.note,
        recorded.added_build_id,
        cast({{ batch.build_id }} as integer) as removed_build_id,
        recorded.input not in ('braze_exchange_rates', 'braze_historical_merges') as is_deleted
    from recorded
    where not exists (
        select 1 from {{ ref('stg_braze_input_rows') }} as given
        where given.row_key = recorded.row_key
    )
)

select * from added_or_moved
union all
select * from removed
