{# The post-hook of stg_braze_progress, the first model of every build. In `dbt clone`, `this` is a view of production's. #}
{% macro open_record() %}
    {% if execute and flags.WHICH != 'clone' %}
        {% set build = braze_currents.previous_build() %}
        {% if build and build.format_version > braze_currents.format_version() %}
            {% do braze_currents.stop('This warehouse has stored format ' ~ build.format_version ~ ', and this release knows formats up to '
                ~ braze_currents.format_version() ~ '. Upgrade braze_currents.') %}
        {% endif %}
        {% do braze_currents.prepare_engine() %}
        {% do braze_currents.migrate(build) %}
        {% if not flags.EMPTY %}
            {% do braze_currents.check_no_other_store(this) if not build and target.profile_name == 'braze_currents' %}
            {% do braze_currents.overwrite(this, braze_currents.progress_columns() | list, 'select * from ' ~ braze_currents.scratch('braze_kept', braze_currents.newest_progress(this))) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A second store beside the first would begin from nothing, and erasure would miss the first. #}
{% macro check_no_other_store(here) %}
    {% set sql %}
        select table_schema from information_schema.tables
        where table_name = 'stg_braze_event_store' and table_type = 'BASE TABLE'
            and table_catalog = {{ braze_currents.text(here.database) }} and table_schema <> {{ braze_currents.text(here.schema) }}
    {% endset %}
    {# On a warehouse, each developer's schema and each of CI's has a store of its own. #}
    {% set others = (braze_currents.fetch(sql) if braze_currents.has_transactions() else []) | map(attribute='table_schema') | sort | join(', ') %}
    {% if others and not braze_currents.setting('braze_second_store') and not load_cached_relation(braze_currents.own_relation('stg_braze_event_store')) %}
        {% do braze_currents.stop('This database already holds a store of events, in ' ~ others ~ '. A build into ' ~ here.schema ~ ' would begin another, and '
            ~ 'its erasures would miss that one. Set CURRENTS_TARGET_SCHEMA back, or build once with braze_second_store: true.') %}
    {% endif %}
{% endmacro %}
