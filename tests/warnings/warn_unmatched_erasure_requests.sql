{% set messages %}
with requests as ({{ braze_currents.input_rows('braze_erasure_requests') }})

select
    'Line ' || line || ' of braze_erasure_requests matches no profile. Check its id for a slip, letter case or '
    || 'lost leading zeros. While the line stays, it covers a profile that appears later.' as message
from requests
where
    not exists (
        select 1 from {{ ref('dim_braze_profiles') }} as profiles
        where profiles.user_id = requests.user_id
    )
    and not exists (
        select 1 from {{ ref('int_braze_erased_profiles') }} as erased
        where erased.external_id_hash = requests.external_id_hash
    )
{% endset %}
{{ braze_currents.warning(messages) }}
