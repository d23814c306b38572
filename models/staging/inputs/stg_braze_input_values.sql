{{ config(materialized='ephemeral') }}
{%- do ref('stg_braze_runs') %}

with cells as (
    {{ braze_currents.input_cells() }}
),

filled as (
    select
        cells.*,
        lower(replace(cells.kind, ' ', '_')) as plain_kind,
        coalesce(cells.rate_date, cells.figure_date, cells.merged_at) as date_text
    from cells
    -- An erasure request that holds only a note may be one whose id was lost.
    where cells.input = 'braze_erasure_requests' or coalesce(
        cells.problem, cells.currency, cells.rate_date, cells.rate, cells.user_id, cells.orphaned_by_id,
        cells.merged_at, cells.app_group_id, cells.figure_date, cells.sessions, cells.purchases, cells.kind, cells.value
    ) is not null
)

select
    filled.input,
    filled.place,
    filled.unit,
    filled.line,
    filled.problem,
    filled.inexact_column,
    filled.date_text,
    -- Only ISO dates are read. The file reader has already rewritten other spellings.
    case
        when {{ braze_currents.matches('filled.date_text', '^[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9].*)?$') }}
            then {{ braze_currents.try_cast('substr(filled.date_text, 1, 10)', 'date') }}
    end as typed_date,
    upper(filled.currency) as currency,
    filled.rate as rate_text,
    {{ braze_currents.try_cast('filled.rate', 'decimal(19, 12)') }} as rate,
    filled.user_id,
    filled.orphaned_by_id,
    {{ braze_currents.as_utc('filled.merged_at', 'text') }} as merged_at,
    filled.external_user_id,
    -- The file reader has already hashed its external ids, and left only their outlines.
    coalesce(
        filled.external_id_hash,
        {{ braze_currents.sha256('filled.external_user_id') }},
        case when filled.plain_kind = 'external_user_id' then {{ braze_currents.sha256('filled.value') }} end
    ) as external_id_hash,
    filled.app_group_id,
    filled.sessions as sessions_text,
    {{ braze_currents.try_cast('filled.sessions', 'decimal(24, 6)') }} as sessions,
    filled.purchases as purchases_text,
    {{ braze_currents.try_cast('filled.purchases', 'decimal(24, 6)') }} as purchases,
    filled.plain_kind as kind,
    filled.value,
    filled.note
from filled
