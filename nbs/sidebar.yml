website:
  sidebar:
    contents:
      - index.ipynb
      - section: "1. From AdaBoost to SigBoost"
        contents:
          - boosting/00_adaboost.ipynb
          - boosting/01_projection.ipynb
          - boosting/02_sanov.ipynb
          - boosting/03_loop.ipynb
          - boosting/04_mixture.ipynb
          - boosting/05_points.ipynb
          - boosting/06_gaussians.ipynb
          - boosting/07_search.ipynb
          - boosting/08_clusterer.ipynb
      - section: "2. The texture pipeline"
        contents:
          - texture/00_tissue.ipynb
          - texture/01_gabor.ipynb
          - texture/02_maps.ipynb
          - texture/03_textons.ipynb
          - texture/04_superpixels.ipynb
          - texture/05_pipeline.ipynb
      - section: "3. Landmarks and detectors"
        contents:
          - landmarks/00_regions.ipynb
          - landmarks/01_rounds.ipynb
          - landmarks/02_features.ipynb
          - landmarks/03_trees.ipynb
          - landmarks/04_search.ipynb
          - landmarks/05_models.ipynb
          - landmarks/06_detectors.ipynb
          - landmarks/07_outlines.ipynb
          - landmarks/08_anatomy.ipynb
      - section: "4. Neighbourhood forests"
        contents:
          - forest/00_compactness.ipynb
          - forest/01_features.ipynb
          - forest/02_trees.ipynb
          - forest/03_reranking.ipynb
          - forest/04_estimator.ipynb
          - forest/05_regressor.ipynb
          - neighbours/00_age.ipynb
          - neighbours/01_deformation.ipynb
          - neighbours/02_pairwise.ipynb
          - neighbours/03_registration.ipynb
          - neighbours/04_study.ipynb
      - section: "5. Alignment and the atlas"
        contents:
          - atlas/00_rasters.ipynb
          - atlas/01_transforms.ipynb
          - atlas/02_sketches.ipynb
          - atlas/03_search.ipynb
          - atlas/04_matching.ipynb
          - atlas/05_fitting.ipynb
          - atlas/06_alignments.ipynb
          - atlas/07_pairs.ipynb
          - atlas/08_poses.ipynb
          - atlas/09_stacks.ipynb
          - atlas/10_reports.ipynb
          - atlas/11_locating.ipynb
          - atlas/12_animals.ipynb
          - atlas/13_places.ipynb
          - atlas/14_atlas.ipynb
          - atlas/15_cells.ipynb
          - atlas/16_accuracy.ipynb
      - section: "6. Review"
        contents:
          - review/00_edits.ipynb
          - review/01_sheets.ipynb
          - review/02_review.ipynb
          - review/03_canvas.ipynb
          - review/04_panel.ipynb
          - review/05_widget.ipynb
          - review/06_points.ipynb
          - review/07_clicks.ipynb
          - exchange/00_qupath.ipynb
      - section: "Guides"
        contents:
          - guides/01_scans.ipynb
          - guides/02_mri_cohort.ipynb
          - guides/03_commands.ipynb
          - guides/04_files.ipynb
          - guides/05_cluster.ipynb
          - guides/06_review.ipynb
          - guides/07_limits.ipynb
          - guides/08_departures.ipynb
          - guides/09_python.ipynb
      - section: "Benchmarks"
        contents:
          - benchmarks/00_overview.ipynb
          - benchmarks/01_landmarks.ipynb
          - benchmarks/02_clusters.ipynb
          - benchmarks/03_forest.ipynb
          - benchmarks/04_alignment.ipynb
          - benchmarks/05_scale.ipynb
          - benchmarks/06_review.ipynb
          - benchmarks/07_everything.ipynb
      - section: "Reference: core"
        contents:
          - core/00_threads.ipynb
          - core/01_kernels.ipynb
          - core/02_divergence.ipynb
          - core/03_section.ipynb
          - core/04_archive.ipynb
          - core/05_plots.ipynb
          - core/06_cluster.ipynb
          - core/07_provenance.ipynb
          - core/08_overlap.ipynb
      - section: "Reference: data"
        contents:
          - data/00_tables.ipynb
          - data/01_scans.ipynb
          - data/02_tiff.ipynb
          - data/03_czi.ipynb
          - data/04_images.ipynb
          - data/05_phantom.ipynb
          - data/06_public.ipynb
          - data/07_order.ipynb
          - data/08_manifest.ipynb
          - data/09_folders.ipynb
          - data/10_inputs.ipynb
          - data/11_volumes.ipynb
          - data/12_cohorts.ipynb
          - data/13_ageing.ipynb
          - data/14_mri.ipynb
          - data/15_allen.ipynb
      - section: "Reference: batches and commands"
        contents:
          - batch/00_contact.ipynb
          - batch/01_runs.ipynb
          - batch/02_overlay.ipynb
          - batch/03_detect.ipynb
          - cli/00_options.ipynb
          - cli/01_inspect.ipynb
          - cli/02_detectors.ipynb
          - cli/03_alignment.ipynb
          - cli/04_neighbours.ipynb
          - cli/05_demo.ipynb
          - cli/06_main.ipynb
