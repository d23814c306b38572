{% set messages %}
select file_path || ' was not loaded, and every build will try it again. Cause: ' || error || '.' as message
from {{ braze_currents.ledger_ref('files') }}
where
    error is not null
    and build_id = (select max(builds.build_id) from {{ braze_currents.ledger('builds') }} as builds)
{% endset %}
{{ braze_currents.warning(messages) }}
