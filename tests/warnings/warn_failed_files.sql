{% set messages %}
select file_path || ' was not loaded, and every build will try it again. Cause: ' || error || '.' as message
from {{ ref('stg_braze_files') }}
where
    error is not null
    and build_id = (select max(builds.build_id) from {{ ref('stg_braze_builds') }} as builds)
{% endset %}
{{ braze_currents.warning(messages) }}
