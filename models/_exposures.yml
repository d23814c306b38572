exposures:
  - name: braze_health_page
    label: Health page
    type: dashboard
    description: The page that `currents report` writes.
    owner: {name: braze_currents}
    depends_on:
      - ref('rpt_braze_orphans')
      - ref('rpt_braze_health_checks')
      - ref('rpt_braze_message_performance')
      - ref('rpt_braze_attribution')
      - ref('dim_braze_campaigns')
      - ref('int_braze_report_days')
      - ref('rpt_braze_session_ends')
      - ref('rpt_braze_phantom_purchases')
      - ref('rpt_braze_reconciliation')
      - ref('rpt_braze_days')
      - ref('rpt_braze_files')
      - ref('rpt_braze_rejected_events')
      - ref('dim_braze_sessions')
      - ref('fct_braze_events')

  - name: braze_decisioning_studio
    label: Decisioning Studio
    type: ml
    description: The daily files that `currents export` writes, or a warehouse sync of the same views.
    owner: {name: braze_currents}
    depends_on:
      - ref('export_braze_profiles')
      - ref('export_braze_activations')
      - ref('export_braze_engagements')
      - ref('export_braze_conversions')
