{{ config(materialized='ephemeral') }}

with cells as (
    {{ braze_currents.input_cells() }}
),

filled as (
    select
        cells.*,
        lower(replace(cells.kind, ' ', '_')) as plain_kind,
        regexp_replace(cells.merged_at, '^[0-9-]{10}([ T][0-9:.]+)? ?', '') as merged_zone,
        coalesce(cells.rate_date, cells.figure_date, cells.merged_at) as date_text
    from cells
    -- An erasure request that holds only a note may be one whose id was lost.
    where cells.input = 'braze_erasure_requests' or coalesce(
        cells.problem, cells.currency, cells.rate_date, cells.rate, cells.user_id, cells.orphaned_by_id,
        cells.merged_at, cells.app_group_id, cells.figure_date, cells.sessions, cells.purchases, cells.kind, cells.value
    ) is not null
),

-- Only ISO dates are read. The file reader has already rewritten other spellings.
dated as (
    select
        filled.*,
        case
            when {{ braze_currents.matches('filled.date_text', '^[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9].*)?$') }}
                then {{ braze_currents.try_cast('substr(filled.date_text, 1, 10)', 'date') }}
        end as typed_date,
        trim(substr(filled.merged_at, 1, length(filled.merged_at) - length(filled.merged_zone))) as merged_clock,
        case
            when filled.merged_zone in ('', 'Z', 'UTC') then 0
            when {{ braze_currents.matches('filled.merged_zone', '^[-+][0-9]{2}(:?[0-5][0-9])?$') }}
                then cast(substr(filled.merged_zone, 1, 3) as integer) * 60 + cast(
                    substr(filled.merged_zone, 1, 1) || '0' || replace(substr(filled.merged_zone, 4), ':', '') as integer
                )
        end as merged_offset_minutes
    from filled
)

select
    dated.input,
    dated.place,
    dated.unit,
    dated.line,
    dated.problem,
    dated.inexact_column,
    dated.date_text,
    dated.typed_date,
    upper(dated.currency) as currency,
    dated.rate as rate_text,
    {{ braze_currents.try_cast('dated.rate', 'decimal(19, 12)') }} as rate,
    dated.user_id,
    dated.orphaned_by_id,
    {{ dbt.dateadd('minute', '-dated.merged_offset_minutes', braze_currents.try_cast('dated.merged_clock', 'timestamp')) }}
        as merged_at,
    dated.external_user_id,
    -- The file reader has already hashed its external ids, and left only their outlines.
    coalesce(
        dated.external_id_hash,
        {{ braze_currents.sha256('dated.external_user_id') }},
        case when dated.plain_kind = 'external_user_id' then {{ braze_currents.sha256('dated.value') }} end
    ) as external_id_hash,
    dated.app_group_id,
    dated.sessions as sessions_text,
    {{ braze_currents.try_cast('dated.sessions', 'decimal(24, 6)') }} as sessions,
    dated.purchases as purchases_text,
    {{ braze_currents.try_cast('dated.purchases', 'decimal(24, 6)') }} as purchases,
    dated.plain_kind as kind,
    dated.value,
    dated.note
from dated
