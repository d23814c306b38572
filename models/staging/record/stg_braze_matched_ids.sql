{{ config(meta={'strategy': 'append', 'is_record': true}) }}
{%- set batch = braze_currents.batch() %}

{%- set listed %}
    select external_id_hash, added_build_id from {{ ref('stg_braze_erasure_requests') }} where external_id_hash is not null
    union all
    select value, added_build_id from {{ ref('stg_braze_exclusions') }} where kind = 'external_user_id'
{%- endset %}
{#- A newly listed id is sought in all history, and the others in the new rows. #}
{%- set newest = batch.is_incremental and braze_currents.fetch_one('select max(added_build_id) as id from (' ~ listed ~ ') as listed').id %}

with listed as ({{ listed }}),

-- Whose external id a merge carries is not documented, so it names nobody.
carried as (

    select distinct
        user_id,
        external_user_id
    from {{ ref('stg_braze_event_store') }}
    where
        build_id > {{ batch.build_id if not newest else 0 if newest > batch.after_build_id else batch.after_build_id }}
        and event_type <> 'users.UserOrphan' and user_id is not null and external_user_id is not null

)

select
    listed.external_id_hash,
    carried.user_id
from carried
inner join listed on {{ braze_currents.sha256('carried.external_user_id') }} = listed.external_id_hash
{%- if batch.is_incremental %}

{{ dbt.except() }}

select external_id_hash, user_id from {{ this }}
{%- endif %}
