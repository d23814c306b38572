{%- set scope = braze_currents.guard_scope() %}
{% call braze_currents.when_ready() %}
with entries as (

    select
        'events' as sealed,
        day,
        row_count,
        checksum,
        hash_probe
    from {{ ref('stg_braze_closed_days') }}

    union all

    select
        'events' as sealed,
        day,
        -row_count as row_count,
        -checksum as checksum,
        {{ braze_currents.hash_probe() }} as hash_probe
    from ({{ braze_currents.event_seals(ref('stg_braze_event_store'), scope.from_date) }}) as found

    union all

    select
        'snapshot' as sealed,
        day,
        row_count,
        checksum,
        hash_probe
    from {{ ref('stg_braze_seals') }}

    union all

    select
        'snapshot' as sealed,
        day,
        -row_count as row_count,
        -checksum as checksum,
        {{ braze_currents.hash_probe() }} as hash_probe
    from ({{ braze_currents.snapshot_seals(ref('snapshot_braze_customers'), 'snapshot_date >= ' ~ scope.from_date) }}) as found

)

select
    entries.sealed,
    entries.day,
    sum(entries.row_count) as rows_missing
from entries
inner join {{ ref('stg_braze_latest_build') }} as build on entries.day >= build.first_date and entries.day < build.open_from
where
    entries.day >= {{ scope.from_date }}
    -- A snapshot that is built under --defer is not the one that production sealed.
    and (entries.sealed = 'events' or {{ execute and braze_currents.writable_table('stg_braze_seals') is not none }})
group by entries.sealed, entries.day
having sum(entries.row_count) <> 0 or (sum(entries.checksum) <> 0 and min(entries.hash_probe) = max(entries.hash_probe))
{% endcall %}
