{{ braze_currents.external_id_styles() }}
