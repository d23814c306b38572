{% set messages %}
select
    silent_feed || ' has had no file since ' || silent_since || ' UTC. '
    || case when open_from < cast(as_of as date) then 'Days from ' || open_from || ' stay open until it resumes. ' else '' end
    || 'Check the Current in Braze, or take a retired feed out of currents_path.' as message
from ({{ braze_currents.last_build_row() }}) as build
where silent_feed is not null
{% endset %}
{{ braze_currents.warning(messages) }}
