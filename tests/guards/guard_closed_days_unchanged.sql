-- Closed days of events and of the snapshot still match the seals that were recorded when they closed.
{%- set scope = braze_currents.guard_scope() %}

with closed as ({{ braze_currents.closed_days() }}),

entries as (

    select
        'events' as sealed,
        day,
        row_count,
        checksum,
        hash_probe
    from closed

    union all

    select
        'snapshot' as sealed,
        day,
        row_count,
        checksum,
        hash_probe
    from {{ braze_currents.ledger('seals') }}

    {%- for sealed, found in {
        'events': braze_currents.event_seals(ref('stg_braze_event_store'), scope.from_date),
        'snapshot': braze_currents.snapshot_seals(ref('snapshot_braze_customers'), 'snapshot_date >= ' ~ scope.from_date),
    }.items() %}

    union all

    select
        '{{ sealed }}' as sealed,
        day,
        -row_count as row_count,
        -checksum as checksum,
        {{ braze_currents.hash_probe() }} as hash_probe
    from ({{ found }}) as found
    {%- endfor %}

)

select
    sealed,
    day,
    sum(row_count) as rows_missing
from entries
where day >= {{ scope.from_date }} and day < (select max(builds.open_from) from {{ braze_currents.ledger('builds') }} as builds)
group by sealed, day
having sum(row_count) <> 0 or (sum(checksum) <> 0 and min(hash_probe) = max(hash_probe))
