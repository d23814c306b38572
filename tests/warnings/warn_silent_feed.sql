{% set messages %}
select
    silent_feed || coalesce(' has had no file since ' || substr({{ braze_currents.as_text('silent_since') }}, 1, 19) || ' UTC. ', ' has no file. ')
    || case
        when open_from < cast(as_of as date)
            then 'Days from ' || {{ braze_currents.as_text('greatest(open_from, first_date)') }} || ' stay open until it resumes. '
        else ''
    end
    || 'Check the Current in Braze, or take a retired feed out of currents_path.' as message
from {{ ref('stg_braze_latest_build') }}
where silent_feed is not null
{% endset %}
{{ braze_currents.warning(messages) }}
