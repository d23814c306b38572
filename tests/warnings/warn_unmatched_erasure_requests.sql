{% set messages %}
select
    'Line ' || {{ braze_currents.as_text('line') }}
    || ' of braze_erasure_requests matches no profile. Check its id for a slip, letter case or '
    || 'lost leading zeros. While the line stays, it covers a profile that appears later.' as message
from {{ ref('stg_braze_erasure_requests') }} as requests
where
    not exists (
        select 1 from {{ ref('stg_braze_erased_profiles') }} as erased
        where erased.user_id = requests.user_id
    )
    and not exists (
        select 1 from {{ ref('stg_braze_erased_profiles') }} as erased
        where erased.external_id_hash = requests.external_id_hash
    )
{% endset %}
{{ braze_currents.warning(messages) }}
