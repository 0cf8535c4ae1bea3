import { record } from '../../../sims/medallion/index.ts';
import { serveTask } from '../../player/serve-task.ts';

serveTask(record);
